/-! How a formula is read as a circuit. Each connective, quantifier and term has a definition that
computes, and a theorem in `Says` that ties it to the formula. -/
class Listed (α : Type) where
  all : List α
  complete : ∀ x, x ∈ all
export Listed (all complete)

/-- A table holds each risk as one digit. `reduced` pairs a menu with the hypotheses whose order in
each environment decides the choice from it. -/
class Coding where
  (base shift scale : Nat)
  reduced : List ((Hypothesis → Bool) × (Hypothesis → Bool))
variable [Listed Environment] [Listed Hypothesis] [Coding]
open Coding

/-- For each truth value, something that holds if the formula has that value. -/
abbrev Reading := Bool → Circuit
/-- What is known of a profile: the order of the hypotheses in `read`, and perhaps its risks. -/
structure Table where
  digit : Environment → Hypothesis → Nat
  exact : Bool
  read : Hypothesis → Bool

def unknown : Reading := fun _ => constant true
def known (truth : Bool) : Reading := fun b => constant (pick b truth truth.not')
def provided (test : Bool) (s : Reading) : Reading := pick test s unknown
def negation (s : Reading) : Reading := fun b => pick b (s false) (s true)
def both (s t : Reading) : Reading := fun b =>
  pick b (join true (s true) (t true)) (join false (s false) (t false))
def either (s t : Reading) : Reading := fun b =>
  pick b (join false (s true) (t true)) (join true (s false) (t false))
def implication (s t : Reading) : Reading := fun b =>
  pick b (join false (s false) (t true)) (join true (s true) (t false))
def equivalence (s t : Reading) : Reading := both (implication s t) (implication t s)
def cases (c : Reading) (s : Bool → Reading) : Reading :=
  pick (c false).isFalse (s true) (pick (c true).isFalse (s false)
    (both (implication c (s true)) (either c (s false))))
/-- What holds of all holds of those in `listed`, and what fails does so at one in `cover`. -/
def every {β : Type} (listed : List β) (cover : Option (List β)) (s : β → Reading) : Reading := fun b =>
  pick b (joined true (s · true) listed) (Option.rec (constant true) (joined false (s · false)) cover)
def some_ {β : Type} (listed : List β) (cover : Option (List β)) (s : β → Reading) : Reading :=
  negation (every listed cover fun y => negation (s y))

def functions {α β : Type} [DecidableEq α] (other : β) (values : List β) : List α → List (α → β)
  | [] => [fun _ => other]
  | x :: rest => (functions other values rest).flatMap fun f => values.map fun y z => if z = x then y else f z
def sets (α : Type) [DecidableEq α] [Listed α] : List (α → Bool) := functions false [false, true] all
def members {α : Type} [DecidableEq α] (l : List α) : α → Bool := fun x => l.any (decide <| x = ·)
def union {α : Type} (B C : α → Bool) (x : α) : Bool := B x || C x
def difference {α : Type} (B C : α → Bool) (x : α) : Bool := B x && !C x

def rational (digit : Nat) : Rat := ((digit : Rat) - shift) / (scale + 1)
def Table.risk (T : Table) (i : Environment) (h : Hypothesis) : Rat := rational (T.digit i h % base)
def exactly (digit : Environment → Hypothesis → Nat) : Table := ⟨(digit · · % base), true, fun _ => true⟩
def table (digits : Nat) : Table := exactly fun i h =>
  digits / base ^ (all.idxOf i * (all (α := Hypothesis)).length + all.idxOf h)
def blank : Table := ⟨fun _ _ => 0, false, fun _ => false⟩

def bit (b : Bool) (code : Nat) : Nat := pick b (Nat.mul code 2).succ (Nat.mul code 2)
def push {α : Type} (l : List α) (each : α → Nat → Nat) (code : Nat) : Nat :=
  List.rec code (fun x _ rest => each x rest) l
def mask (B : Hypothesis → Bool) : Nat → Nat := push all fun x => bit (B x)
/-- All of the table on which the choice from the menu may depend, as one number. -/
def view (T : Table) (B : Hypothesis → Bool) : Option Nat :=
  match reduced.find? fun entry => Nat.beq (mask entry.1 0) (mask B 0) with
  | some (_, read) => let l := all.filter read
    cond (l.all T.read) (some (push all (code := 0) fun i =>
      push l fun f => push l fun g => bit (Nat.blt (T.digit i f) (T.digit i g)))) none
  | none => cond T.exact (some (push all (code := 0) fun i =>
      push all fun h code => base * code + T.digit i h % base)) none
def code (h : Hypothesis) (B : Hypothesis → Bool) (view : Nat) : Nat :=
  mask (decide <| · = h) (mask B view)
def chosen (h : Hypothesis) (T : Table) (B : Hypothesis → Bool) : Reading :=
  cond (B h) (cond (all.all fun x => !B x || x = h) (known true)
    ((view T B).elim unknown fun seen b => literal b (code h B seen))) (known false)

def rank {α β : Type} [LT β] [DecidableLT β] (l : List α) (x : α → β) (h : α) : Nat := l.countP (x · < x h)
def orders (l : List Hypothesis) : List (Hypothesis → Nat) :=
  (functions 0 (List.range (l.length + 1)) l).filter fun row => l.all fun h => Nat.beq (row h) (rank l row h)
/-- Of a profile that is not known, each table whose rows the domain allows. -/
def covered (domain : Table → Reading) (rows : List (Hypothesis → Nat)) (exact : Bool)
    (read : Hypothesis → Bool) (T : Table) (s : Table → Reading) : Reading := cond T.exact (s T) fun b =>
  let allowed := rows.filter fun row => !(domain ⟨fun _ => row, exact, read⟩ true).isFalse
  joined false (fun digit => s ⟨digit, exact, read⟩ b) (functions (fun _ => 0) allowed all)
def by_orders (domain) (read : Hypothesis → Bool) := covered domain (orders (all.filter read)) false read
def on_grid (domain) (grid : List Nat) := covered domain (functions 0 (grid.map (· % base)) all) true fun _ => true

/-! ## That the readings are right -/
open Field.NormNum (ofRat)
class Domain where holds : Profile → Prop
variable [Domain]

def Is (x : Real) (q : Rat) : Prop := x = ofRat q
def Has {α : Type} (S : Set α) (B : α → Bool) : Prop := ∀ x, x ∈ S ↔ B x = true
def Fits (x : Hypothesis → Real) (row : Hypothesis → Nat) (exact : Bool) (read : Hypothesis → Bool) : Prop :=
  (∀ f g, read f = true → read g = true → (x f < x g ↔ row f < row g)) ∧
    (exact = true → ∀ h, Is (x h) (rational (row h % base)))
def Like (r : Profile) (T : Table) : Prop := ∀ i, Fits (r i) (T.digit i) T.exact T.read
def Chosen (k : Nat) : Prop := ∀ h r T H B seen, Like r T → Domain.holds r → Has H B →
  view T B = some seen → code h B seen = k → h ∈ A r H
structure Says (p : Prop) (s : Reading) : Prop where
  yes : p → (s true).holds Chosen
  no : ¬p → (s false).holds Chosen
structure Range {α β : Type} (R : α → β → Prop) (listed : List β) (cover : Option (List β)) : Prop where
  real : ∀ y ∈ listed, ∃ x, R x y
  covers : ∀ l, cover = some l → ∀ x, ∃ y ∈ l, R x y
def Compared (x y : Real) (less greater : Bool) : Prop := (x < y ↔ less = true) ∧ (y < x ↔ greater = true)
def Reduces (entry : (Hypothesis → Bool) × (Hypothesis → Bool)) : Prop :=
  ∃ H R, Has H entry.1 ∧ Has R entry.2 ∧ ∀ r s, Domain.holds r → Domain.holds s →
    (∀ i f g, f ∈ R → g ∈ R → (r i f < r i g ↔ s i f < s i g)) → A r H = A s H
structure Choices : Prop where
  positive : 0 < base
  nonempty : ∀ r H, offered H → ∃ h, h ∈ A r H
  offered : ∀ H x, x ∈ H → offered H
  reduces : reduced.foldr (Reduces · ∧ ·) True

section
variable {p q c : Prop} {s t : Reading} {x y : Real} {a b : Rat} {α β : Type} {less greater : Bool}
variable {r : Profile} {T : Table} {i j : Environment} {f g : Hypothesis}

theorem ofRat_less : (ofRat a : Real) < ofRat b ↔ a < b := by
  have sign (q : Rat) (h : 0 < q) : (0 : Real) < ofRat q := by
    rw [ofRat, Field.div_eq_mul_inv]
    exact OrderedRing.mul_pos (OrderedRing.pos_intCast_of_pos _ (by simpa using (Rat.lt_iff 0 q).1 h))
      (Field.IsOrdered.inv_pos_iff.2 (OrderedRing.pos_natCast_of_pos _ q.den_pos))
  have more (a b : Rat) (h : a < b) : (ofRat a : Real) < ofRat b := by
    have := sign (b - a) (by grind)
    rw [Field.NormNum.ofRat_sub] at this; grind
  refine ⟨fun h => ?_, more a b⟩
  have := more b a
  by_cases same : a = b <;> grind
theorem rational_less {d e} : rational d < rational e ↔ d < e := by
  have : (0 : Rat) < (scale : Rat) + 1 := by have := @Rat.natCast_nonneg scale; grind
  rw [rational, rational, Rat.div_def, Rat.div_def, Rat.mul_lt_mul_right (Rat.inv_pos.2 this),
    ← @Rat.natCast_lt_natCast d e]
  grind
theorem Is.number (n : Nat) : Is (OfNat.ofNat n) (n : Rat) := Field.NormNum.ofNat_eq n
theorem Is.negative (h : Is x a) : Is (-x) (-a) := h ▸ (Field.NormNum.ofRat_neg a).symm
theorem Is.add (h : Is x a) (k : Is y b) : Is (x + y) (a + b) := h ▸ k ▸ (Field.NormNum.ofRat_add a b).symm
theorem Is.subtract (h : Is x a) (k : Is y b) : Is (x - y) (a - b) := h ▸ k ▸ (Field.NormNum.ofRat_sub a b).symm
theorem Is.multiply (h : Is x a) (k : Is y b) : Is (x * y) (a * b) := h ▸ k ▸ (Field.NormNum.ofRat_mul a b).symm
theorem Is.divide (h : Is x a) (k : Is y b) : Is (x / y) (a / b) := h ▸ k ▸ (Field.NormNum.ofRat_div a b).symm
theorem Is.risk {i' f'} (h : Like r T) (exact : T.exact = true) (e : i = i') (k : f = f') :
    Is (r i f) (T.risk i' f') := e ▸ k ▸ (h i).2 exact f
theorem where_ (R : α → β → Prop) {x y : α} {a b : β} {test} {_ : Decidable c} (e : c ↔ test = true)
    (h : R x a) (k : R y b) : R (if c then x else y) (cond test a b) := by cases test <;> simp_all

theorem Compared.numbers (h : Is x a) (k : Is y b) : Compared x y (a < b) (b < a) := by
  rw [h, k]; simp [Compared, ofRat_less]
theorem Compared.digits {d e} (h : Is x (rational d)) (k : Is y (rational e)) :
    Compared x y (Nat.blt d e) (Nat.blt e d) := by rw [h, k]; simp [Compared, ofRat_less, rational_less]
theorem Compared.in_row {i' f' g'} (h : Like r T) (read : (T.read f' && T.read g') = true) (e : i = i')
    (k : f = f') (l : g = g') : Compared (r i f) (r i g) (Nat.blt (T.digit i' f') (T.digit i' g'))
      (Nat.blt (T.digit i' g') (T.digit i' f')) := by
  subst e k l; have := (h i).1; simp_all [Compared]

theorem Says.known {truth} (h : p ↔ truth = true) : Says p (known truth) := by
  cases truth <;> constructor <;> simp_all [Check.known, holds]
theorem Says.unknown : Says p unknown := ⟨fun _ => rfl, fun _ => rfl⟩
theorem Says.provided {test} (h : test = true → Says p s) : Says p (provided test s) := by
  cases test; exact .unknown; exact h rfl
theorem Says.at (h : p) (s) (k : Says p s) : (s true).holds Chosen := k.yes h
theorem Says.same (h : p ↔ q) (k : Says q s) : Says p s := propext h ▸ k
theorem Says.true_ : Says True (Check.known true) := .known (by simp)
theorem Says.false_ : Says False (Check.known false) := .known (by simp)
theorem Says.negation (h : Says p s) : Says (¬p) (negation s) := ⟨h.no, fun k => h.yes (Classical.not_not.1 k)⟩
/-- The right side may lean on the left, which is how a profile is known to be in the domain. -/
theorem Says.both (h : Says p s) (k : p → Says q t) : Says (p ∧ q) (both s t) :=
  ⟨fun ⟨a, b⟩ => (join_all (s true) (t true)).2 ⟨h.yes a, (k a).yes b⟩, fun n => (join_any (s false) (t false)).2
    (Classical.byCases (fun a => .inr ((k a).no fun b => n ⟨a, b⟩)) fun a => .inl (h.no a))⟩
theorem Says.implication (h : Says p s) (k : p → Says q t) : Says (p → q) (implication s t) :=
  have := (h.both fun a => (k a).negation).negation.same (p := p → q) (by simp)
  ⟨this.yes, this.no⟩
theorem Says.either (h : Says p s) (k : Says q t) : Says (p ∨ q) (either s t) :=
  have := (h.negation.implication fun _ => k).same (p := p ∨ q) Classical.or_iff_not_imp_left
  ⟨this.yes, this.no⟩
theorem Says.equivalence (h : Says p s) (k : Says q t) : Says (p ↔ q) (equivalence s t) :=
  .same iff_def ((h.implication fun _ => k).both fun _ => k.implication fun _ => h)
theorem Says.cases {t : Bool → Reading} (c) (h : Says c s) (k : ∀ test, (c ↔ test = true) → Says p (t test)) :
    Says p (cases s t) := by
  unfold Check.cases
  refine Classical.byCases (p := c) (fun a => ?_) fun a => ?_
  · have k := k true (by simpa)
    rw [not_isFalse (h.yes a)]
    cases (s false).isFalse; case true => exact k
    constructor <;> intro b <;>
      simp [Check.both, Check.implication, Check.either, join_all, join_any, h.yes a, k.yes, k.no, b]
  · have k := k false (by simpa)
    rw [not_isFalse (h.no a)]
    cases (s true).isFalse; case true => exact k
    constructor <;> intro b <;>
      simp [Check.both, Check.implication, Check.either, join_all, join_any, h.no a, k.yes, k.no, b]
theorem Says.below (h : Compared x y less greater) : Says (x < y) (Check.known less) := .known h.1
theorem Says.at_most (h : Compared x y less greater) : Says (x ≤ y) (Check.known !greater) :=
  .known (by have := h.2; grind)
theorem Says.equal (h : Compared x y less greater) : Says (x = y) (Check.known (!less && !greater)) :=
  .known (by have := h.1; have := h.2; grind)
theorem Says.identical {x y a b : α} {_ : Decidable (a = b)} (h : x = a) (k : y = b) :
    Says (x = y) (Check.known (a = b)) := .known (by simp [h, k])
theorem Says.member {x a : α} {S B} (h : x = a) (k : Has S B) : Says (x ∈ S) (Check.known (B a)) :=
  .known (h ▸ k x)

theorem Says.every {R : α → β → Prop} {listed cover} {P : α → Prop} {s : β → Reading}
    (range : Range R listed cover) (h : ∀ x y, R x y → Says (P x) (s y)) :
    Says (∀ x, P x) (every listed cover s) := by
  refine ⟨fun all => joined_all.2 fun y m => ?_, fun fails => ?_⟩
  · obtain ⟨x, k⟩ := range.real y m; exact (h x y k).yes (all x)
  · obtain _ | l := cover; rfl
    obtain ⟨x, fails⟩ := Classical.not_forall.1 fails
    obtain ⟨y, m, k⟩ := range.covers l rfl x
    exact joined_any.2 ⟨y, m, (h x y k).no fails⟩
theorem Says.some_ {R : α → β → Prop} {listed cover} {P : α → Prop} {s : β → Reading}
    (range : Range R listed cover) (h : ∀ x y, R x y → Says (P x) (s y)) :
    Says (∃ x, P x) (some_ listed cover s) :=
  .same (by simp) (Says.every range fun x y k => (h x y k).negation).negation

theorem in_functions [DecidableEq α] (other : β) (values) (R : α → β → Prop) (l : List α)
    (h : ∀ x, ∃ y ∈ values, R x y) : ∃ f ∈ functions other values l, ∀ x ∈ l, R x (f x) := by
  induction l with
  | nil => exact ⟨_, .head _, nofun⟩
  | cons x l ih =>
    obtain ⟨⟨f, m, rest⟩, y, k, here⟩ := ih, h x
    exact ⟨_, List.mem_flatMap.2 ⟨f, m, List.mem_map.2 ⟨y, k, rfl⟩⟩, by grind⟩
theorem like_exactly (digit) : Like (fun i h => ofRat (rational (digit i h % base))) (exactly digit) :=
  fun _ => ⟨by simp [exactly, ofRat_less, rational_less], by simp [exactly, Is]⟩
theorem Range.members [Listed α] {l : List α} : Range Eq l (some all) :=
  ⟨fun y _ => ⟨y, rfl⟩, fun _ e x => ⟨x, Option.some.inj e ▸ complete x, rfl⟩⟩
theorem Range.sets {_ : DecidableEq α} [Listed α] {l} : Range Has l (some (sets α)) := by
  refine ⟨fun B _ => ⟨(B · = true), fun _ => .rfl⟩, fun _ e S => Option.some.inj e ▸ ?_⟩
  obtain ⟨B, m, h⟩ := in_functions false [false, true] (fun x b => x ∈ S ↔ b = true) all
    fun x => by by_cases x ∈ S <;> simp [*]
  exact ⟨B, m, fun x => h x (complete x)⟩
theorem Range.numbers {l} : Range Is l none := ⟨fun _ _ => ⟨_, rfl⟩, nofun⟩
theorem Range.profiles {l} : Range Like (List.map table l) (some [blank]) :=
  ⟨List.forall_mem_map.2 fun _ _ => ⟨_, like_exactly _⟩,
    fun _ e _ => ⟨blank, Option.some.inj e ▸ .head _, fun _ => ⟨nofun, nofun⟩⟩⟩

theorem Has.empty {_ : DecidableEq α} : Has (∅ : Set α) (members []) := fun _ => ⟨nofun, nofun⟩
theorem Has.insert {_ : DecidableEq α} {x a : α} {S l} (h : x = a) (k : Has S (members l)) :
    Has (insert x S) (members (a :: l)) := fun z => show z = x ∨ z ∈ S ↔ _ by simp [k z, h, members]
theorem Has.single {_ : DecidableEq α} {x a : α} (h : x = a) : Has {x} (members [a]) :=
  fun z => show z = x ↔ _ by simp [h, members]
theorem Has.whole : Has (everything : Set α) fun _ => true := fun _ => iff_of_true trivial rfl
theorem Has.union {S U : Set α} {B C} (h : Has S B) (k : Has U C) : Has (S ∪ U) (union B C) :=
  fun z => show z ∈ S ∨ z ∈ U ↔ _ by simp [h z, k z, Check.union]
theorem Has.difference {S U : Set α} {B C} (h : Has S B) (k : Has U C) : Has (S \ U) (difference B C) :=
  fun z => show z ∈ S ∧ z ∉ U ↔ _ by simp [h z, k z, Check.difference]
theorem Has.unique {S U : Set α} {B} (h : Has S B) (k : Has U B) : S = U :=
  funext fun x => propext ((h x).trans (k x).symm)

/-! Two choices with one code are one choice. -/
def Tells (one other : Nat → Nat) (p : Prop) : Prop := ∀ a b, one a = other b → a = b ∧ p
theorem Tells.bit {a b} : Tells (bit a) (bit b) (a = b) := by
  cases a <;> cases b <;> simp [Tells, Check.bit] <;> omega
theorem Tells.digit {d e} (h : 0 < base) :
    Tells (base * · + d % base) (base * · + e % base) (d % base = e % base) := fun a b same =>
  have last : d % base = e % base := by simpa using congrArg (· % base) same
  ⟨Nat.eq_of_mul_eq_mul_left h (by simp only [last] at same; omega), last⟩
theorem Tells.push {one other : α → Nat → Nat} {P : α → Prop} (l) (h : ∀ x, Tells (one x) (other x) (P x)) :
    Tells (push l one) (push l other) (∀ x ∈ l, P x) := by
  induction l with
  | nil => exact fun _ _ same => ⟨same, nofun⟩
  | cons x l ih => exact fun a b same =>
    have ⟨rest, here⟩ := h x _ _ same
    (ih a b rest).imp_right fun there => List.forall_mem_cons.2 ⟨here, there⟩
theorem Tells.mask {B C} : Tells (mask B) (mask C) (B = C) := fun a b same =>
  (Tells.push all (fun _ => .bit) a b same).imp_right fun h => funext fun x => h x (complete x)
theorem same_view (given : Choices) {r' T' H B seen} (like : Like r T) (like' : Like r' T')
    (d : Domain.holds r) (d' : Domain.holds r') (has : Has H B) (h : view T B = some seen)
    (h' : view T' B = some seen) : A r H = A r' H := by
  have opened {test} {k : Nat} (h : cond test (some k) none = some seen) : test = true ∧ k = seen := by
    cases test <;> simp_all
  unfold view at h h'
  split at h
  · next menu read found =>
    simp only [found] at h'
    obtain ⟨⟨all_read, h⟩, all_read', h'⟩ := opened h, opened h'
    have each : ∀ l : List _, l.foldr (Reduces · ∧ ·) True → ∀ x ∈ l, Reduces x := fun l => by
      induction l <;> simp_all
    obtain ⟨G, R, hasG, hasR, reduces⟩ := each _ given.reduces _ (List.mem_of_find?_eq_some found)
    obtain rfl : menu = B := (Tells.mask 0 0 (by simpa using List.find?_some found)).2
    have same := (Tells.push all (fun _ => .push _ fun _ => .push _ fun _ => .bit) 0 0 (h.trans h'.symm)).2
    refine has.unique hasG ▸ reduces r r' d d' fun i f g mf mg => ?_
    have listed {x} (m : x ∈ R) : x ∈ all.filter read := List.mem_filter.2 ⟨complete x, (hasR x).1 m⟩
    rw [List.all_eq_true] at all_read all_read'
    rw [(like i).1 f g (all_read _ (listed mf)) (all_read _ (listed mg)),
      (like' i).1 f g (all_read' _ (listed mf)) (all_read' _ (listed mg)), ← Nat.blt_eq, ← Nat.blt_eq,
      same i (complete i) f (listed mf) g (listed mg)]
  · next found =>
    simp only [found] at h'
    obtain ⟨⟨exact, h⟩, exact', h'⟩ := opened h, opened h'
    have same := (Tells.push all (fun _ => .push all fun _ => .digit given.positive) 0 0 (h.trans h'.symm)).2
    refine congrArg (A · H) (funext fun i => funext fun x => ?_)
    rw [(like i).2 exact x, (like' i).2 exact' x, same i (complete i) x (complete x)]
theorem Says.chosen (given : Choices) {f' H B} (e : f = f') (like : Like r T) (d : Domain.holds r)
    (has : Has H B) : Says (f ∈ A r H) (chosen f' T B) := by
  subst e
  have within (x) (m : x ∈ A r H) : B x = true := (has x).1 (within_menu r H x m)
  unfold Check.chosen
  cases offered : B f; exact .known (by grind)
  cases alone : all.all fun x => !B x || x = f
  · cases seen : view T B with
    | none => exact .unknown
    | some k =>
      have meant : Chosen (code f B k) ↔ f ∈ A r H := by
        refine ⟨fun h => h f r T H B k like d has seen rfl, fun m g r' T' G C k' like' d' has' seen' same => ?_⟩
        obtain ⟨same, member⟩ := Tells.mask _ _ same
        obtain ⟨rfl, rfl⟩ := Tells.mask _ _ same
        obtain rfl : g = f := by simpa using congrFun member g
        rwa [has'.unique has, same_view given like' like d' d has seen' seen]
      constructor <;> simp [holds, meant]
  · obtain ⟨x, m⟩ := given.nonempty r H (given.offered H f ((has f).2 offered))
    have := List.all_eq_true.1 alone x (complete x)
    exact .known (by grind)

/-! Every profile is like some table of the cover. -/
structure Allows (domain : Table → Reading) : Prop where
  says : ∀ r T, Like r T → Says (Domain.holds r) (domain T)
  rows : ∀ r, Domain.holds r → ∀ i, Domain.holds fun _ => r i
theorem Says.covered {domain rows exact read} {s : Table → Reading} (allows : Allows domain) (like : Like r T)
    (d : Domain.holds r) (fits : ∀ i, ∃ row ∈ rows, Fits (r i) row exact read)
    (h : ∀ T, Like r T → Says p (s T)) : Says p (covered domain rows exact read T s) := by
  unfold Check.covered
  cases T.exact; case true => exact h T like
  obtain ⟨digit, m, fit⟩ := in_functions (fun _ => 0)
    (rows.filter fun row => !(domain ⟨fun _ => row, exact, read⟩ true).isFalse)
    (fun i row => Fits (r i) row exact read) all fun i =>
      have ⟨row, m, fit⟩ := fits i
      have := (allows.says (fun _ => r i) ⟨fun _ => row, exact, read⟩ fun _ => fit).yes (allows.rows r d i)
      ⟨row, by simp [m, not_isFalse this], fit⟩
  have says := h ⟨digit, exact, read⟩ fun i => fit i (complete i)
  exact ⟨fun a => joined_any.2 ⟨digit, m, says.yes a⟩, fun a => joined_any.2 ⟨digit, m, says.no a⟩⟩
open Classical in
theorem in_orders (l) (x : Hypothesis → Real) : ∃ row ∈ orders l, ∀ f ∈ l, ∀ g ∈ l, x f < x g ↔ row f < row g := by
  have weakly (f g) (h : x f ≤ x g) (l) : rank l x f ≤ rank l x g := List.countP_mono_left (by grind)
  have strictly (f g) (h : x f < x g) (l) (m : f ∈ l) : rank l x f < rank l x g := by
    induction l with
    | nil => cases m
    | cons y l ih => have := weakly f g (by grind) l; simp only [rank, List.countP_cons] at *; grind
  obtain ⟨row, m, ranked⟩ := in_functions 0 (List.range (l.length + 1)) (fun h k => k = rank l x h) l
    fun h => ⟨_, List.mem_range.2 (Nat.lt_succ_of_le List.countP_le_length), rfl⟩
  have order (f) (mf : f ∈ l) (g) (mg : g ∈ l) : x f < x g ↔ row f < row g := by
    rw [ranked f mf, ranked g mg]
    exact ⟨(strictly f g · l mf), fun h => by have := (weakly g f · l); grind⟩
  refine ⟨row, List.mem_filter.2 ⟨m, List.all_eq_true.2 fun h mh => ?_⟩, order⟩
  rw [Nat.beq_eq, ranked h mh]
  exact List.countP_congr fun g mg => by simpa using order g mg h mh
theorem Says.by_orders {domain read} {s : Table → Reading} (allows : Allows domain) (like : Like r T)
    (d : Domain.holds r) (h : ∀ T, Like r T → Says p (s T)) : Says p (by_orders domain read T s) :=
  .covered allows like d (h := h) fun i => (in_orders _ (r i)).imp fun _ => And.imp_right fun order =>
    ⟨fun f g a b => order f (by simp [complete, a]) g (by simp [complete, b]), nofun⟩
def OnGrid (grid : List Nat) (x : Real) : Prop := ∃ d ∈ grid.map (· % base), Is x (rational d)
theorem OnGrid.at {grid} (h : Is y a) (listed : (grid.map (· % base)).any (rational · = a) = true) (e : x = y) :
    OnGrid grid x :=
  have ⟨d, m, same⟩ := List.any_eq_true.1 listed
  ⟨d, m, e ▸ decide_eq_true_iff.1 same ▸ h⟩
theorem OnGrid.either {grid} (h : p → OnGrid grid x) (k : q → OnGrid grid x) : p ∨ q → OnGrid grid x := Or.rec h k
theorem Says.on_grid {domain grid} {s : Table → Reading} (allows : Allows domain)
    (listed : ∀ r, Domain.holds r → ∀ i h, OnGrid grid (r i h)) (like : Like r T) (d : Domain.holds r)
    (h : ∀ T, Like r T → Says p (s T)) : Says p (on_grid domain grid T s) := by
  refine .covered allows like d (fun i => ?_) h
  obtain ⟨row, m, is⟩ := in_functions 0 (grid.map (· % base))
    (fun h d => Is (r i h) (rational d) ∧ d % base = d) all fun h =>
      (listed r d i h).imp fun _ ⟨m, is⟩ => ⟨m, is, by obtain ⟨_, _, rfl⟩ := List.mem_map.1 m; simp⟩
  have is (h) := is h (complete h)
  exact ⟨row, m, fun f g _ _ => by rw [(is f).1, (is g).1, ofRat_less, rational_less],
    fun _ h => (is h).2.symm ▸ (is h).1⟩
end
