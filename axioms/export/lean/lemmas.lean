--- logic
section
variable {a b : Prop} {α : Type}
theorem by_contra (h : ¬a → False) : a := Classical.byContradiction h
theorem not_not (h : a) : ¬¬a := fun n => n h
theorem apply_to (h : a → b) : a → b := h
theorem otherwise (h : a ∨ b) (n : ¬a) : b := h.resolve_left n
theorem vacuously (n : ¬a) : a → b := fun h => absurd h n
theorem regardless (h : b) : a → b := fun _ => h
theorem both_true (h : a) (k : b) : a ↔ b := iff_of_true h k
theorem both_false (h : ¬a) (k : ¬b) : a ↔ b := iff_of_false h k
theorem none_of {P : α → Prop} (h : ∀ x, ¬P x) : ¬∃ x, P x := fun ⟨x, k⟩ => h x k
def arbitrary (α : Type) [h : Nonempty α] : α := Classical.choice h
def witness [Nonempty α] (P : α → Prop) : α := Classical.epsilon P
theorem witness_holds [Nonempty α] {P : α → Prop} (c : α) (e : c = witness P) (h : ∃ x, P x) : P c :=
  e ▸ Classical.epsilon_spec h
theorem witness_fails [Nonempty α] {P : α → Prop} (c : α) (e : c = witness fun x => ¬P x) (h : P c) :
    ∀ x, P x :=
  fun x => Classical.byContradiction fun n => witness_holds c e ⟨x, n⟩ h
end

instance : Nonempty Real := ⟨0⟩
theorem trichotomy {x y : Real} : ¬x < y → ¬y < x → x = y := by grind
theorem quotient {x y : Real} : ¬y = 0 → x / y * y = x := Field.div_mul_cancel

/-! Arithmetic is checked by computation. Comparisons that cannot all hold have a sum of products
that must be positive, and that is 0 as a polynomial. -/
section
attribute [-instance] Classical.propDecidable
open CommRing (Expr)
inductive Comparing | lt | le | eq | not_lt | not_le
inductive Sign | zero | positive | nonnegative | unknown deriving DecidableEq
inductive Combination
  | given (place : Nat) | factor (e : Expr) | plus (a b : Combination) | times (a b : Combination)
structure Comparison where (relation : Comparing) (left right : Expr)
abbrev Values := Lean.RArray Real

def Comparison.holds (v : Values) : Comparison → Prop
  | ⟨.lt, a, b⟩ => a.denote v < b.denote v
  | ⟨.le, a, b⟩ => a.denote v ≤ b.denote v
  | ⟨.eq, a, b⟩ => a.denote v = b.denote v
  | ⟨.not_lt, a, b⟩ => ¬a.denote v < b.denote v
  | ⟨.not_le, a, b⟩ => ¬a.denote v ≤ b.denote v
def Comparison.signed : Comparison → Sign × Expr
  | ⟨.lt, a, b⟩ | ⟨.not_le, b, a⟩ => (.positive, .sub b a)
  | ⟨.le, a, b⟩ | ⟨.not_lt, b, a⟩ => (.nonnegative, .sub b a)
  | ⟨.eq, a, b⟩ => (.zero, .sub b a)
def Sign.of : Sign → Real → Prop
  | .zero, x => x = 0 | .positive, x => 0 < x | .nonnegative, x => 0 ≤ x | .unknown, _ => True
def Sign.plus : Sign → Sign → Sign
  | .unknown, _ | _, .unknown => .unknown
  | .positive, _ | _, .positive => .positive
  | .zero, .zero => .zero
  | _, _ => .nonnegative
def Sign.times : Sign → Sign → Sign
  | .zero, _ | _, .zero => .zero
  | .unknown, _ | _, .unknown => .unknown
  | .positive, .positive => .positive
  | _, _ => .nonnegative
def Combination.signed (all : List Comparison) : Combination → Sign × Expr
  | .given place => (all[place]?.map Comparison.signed).getD (.unknown, .num 0)
  | .factor (.num (.ofNat (n + 1))) => (.positive, .intCast (.ofNat (n + 1)))
  | .factor e => (.unknown, e)
  | .plus a b => ((a.signed all).1.plus (b.signed all).1, .add (a.signed all).2 (b.signed all).2)
  | .times a b => ((a.signed all).1.times (b.signed all).1, .mul (a.signed all).2 (b.signed all).2)
def Refutes (all : List Comparison) (c : Combination) : Prop :=
  (c.signed all).1 = .positive ∧ (c.signed all).2.toPoly_k.beq' (.num 0) = true
instance (priority := 3000) (all c) : Decidable (Refutes all c) := instDecidableAnd
def Conflict (v : Values) : List Comparison → Prop
  | [] => False
  | first :: rest => first.holds v → Conflict v rest

theorem Sign.of_plus {s t : Sign} {x y} : s.of x → t.of y → (s.plus t).of (x + y) := by
  cases s <;> cases t <;> simp [Sign.plus, Sign.of] <;> grind
theorem Sign.of_times {s t : Sign} {x y} : s.of x → t.of y → (s.times t).of (x * y) := by
  have := @OrderedRing.mul_pos Real _ _ _ _ _ x y
  have : 0 ≤ x → 0 ≤ y → 0 ≤ x * y := OrderedRing.mul_nonneg
  cases s <;> cases t <;> simp +contextual [Sign.times, Sign.of, Semiring.zero_mul,
    Semiring.mul_zero] <;> generalize x * y = z at * <;> grind
theorem Comparison.sound (v) (c : Comparison) : c.holds v → c.signed.1.of (c.signed.2.denote v) := by
  have sub (a b : Expr) : (Expr.sub a b).denote v = a.denote v - b.denote v := rfl
  obtain ⟨_ | _, a, b⟩ := c <;> simp only [holds, signed, Sign.of, sub] <;> grind
theorem Combination.sound (v) {all : List Comparison} (h : ∀ c ∈ all, c.holds v) (c : Combination) :
    (c.signed all).1.of ((c.signed all).2.denote v) := by
  fun_induction signed all c with
  | case1 place =>
    cases found : all[place]? with
    | none => trivial
    | some c => exact c.sound v (h c (List.mem_of_getElem? found))
  | case2 n => exact OrderedRing.pos_intCast_of_pos _ (Int.natCast_succ_pos n)
  | case3 => trivial
  | case4 _ _ a b => exact Sign.of_plus a b
  | case5 _ _ a b => exact Sign.of_times a b
theorem conflict (v : Values) (all c) (h : Refutes all c) : Conflict v all := by
  have refuted (holds : ∀ c ∈ all, c.holds v) : False := by
    have sign := c.sound v holds
    simp only [Refutes, CommRing.Poly.beq'_eq, Expr.toPoly_k_eq_toPoly] at h
    rw [h.1, ← Expr.denote_toPoly, h.2] at sign
    simp only [Sign.of, CommRing.Poly.denote, Ring.intCast_zero] at sign
    grind
  clear h
  induction all with
  | nil => exact refuted nofun
  | cons first rest ih => exact fun h => ih fun k => refuted (List.forall_mem_cons.2 ⟨h, k⟩)
end
--- Int
section
variable {a b : Int} {x y : Real}
theorem cast_congr (h : a = b) : (a : Real) = b := congrArg _ h
theorem cast_injective (h : (a : Real) = b) : a = b :=
  Int.le_antisymm (OrderedRing.le_of_intCast_le_intCast (R := Real) a b (by grind))
    (OrderedRing.le_of_intCast_le_intCast (R := Real) b a (by grind))
theorem cast_number (n : Nat) : ((OfNat.ofNat n : Int) : Real) = OfNat.ofNat n :=
  Ring.intCast_ofNat n
theorem cast_negative (h : a = x) : ((-a : Int) : Real) = -x := h ▸ Ring.intCast_neg a
theorem cast_add (h : a = x) (k : b = y) : ((a + b : Int) : Real) = x + y :=
  h ▸ k ▸ Ring.intCast_add a b
theorem cast_subtract (h : a = x) (k : b = y) : ((a - b : Int) : Real) = x - y :=
  h ▸ k ▸ Ring.intCast_sub a b
theorem cast_multiply (h : a = x) (k : b = y) : ((a * b : Int) : Real) = x * y :=
  h ▸ k ▸ Ring.intCast_mul a b
theorem cast_where (c : Prop) (h : a = x) (k : b = y) :
    ((if c then a else b : Int) : Real) = if c then x else y := by split <;> assumption
theorem cast_nonnegative : (0 : Real) ≤ a ↔ 0 ≤ a :=
  ⟨fun h => OrderedRing.le_of_intCast_le_intCast (R := Real) 0 a (by rwa [Ring.intCast_zero]),
    OrderedRing.nonneg_intCast_of_nonneg a⟩
theorem whole_gap (h : a = x) (k : b = y) (less : x < y) : x + 1 ≤ y := by
  have := OrderedRing.lt_of_intCast_lt_intCast (R := Real) a b (by rwa [h, k])
  have := (cast_nonnegative (a := b - a - 1)).2
    (Int.sub_nonneg_of_le (Int.le_sub_left_of_add_le this))
  rw [cast_subtract (cast_subtract k h) Ring.intCast_one] at this
  grind
theorem whole_gap' (h : a = x) (k : b = y) (less : ¬y ≤ x) : x + 1 ≤ y :=
  whole_gap h k (LinearOrder.lt_of_not_le less)
theorem natural_induction (P : Int → Prop) (base : P 0)
    (step : ∀ t : Int, (0 : Real) ≤ t → P t → P (t + 1)) (t : Int) (h : (0 : Real) ≤ t) : P t := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (cast_nonnegative.1 h)
  clear h
  induction n with
  | zero => exact base
  | succ n ih => exact step n (cast_nonnegative.2 (Int.natCast_nonneg n)) ih
end
--- recursion
theorem recursion_start {α start step} (t : Int) (h : (t : Real) ≤ 0) :
    @recursion α start step t = start := by
  have := OrderedRing.le_of_intCast_le_intCast (R := Real) t 0 (by rwa [Ring.intCast_zero])
  rw [recursion, Int.toNat_of_nonpos this]; rfl
theorem recursion_step {α start step} (t u : Int) (next : (t : Real) = u + 1) (h : (0 : Real) ≤ u) :
    @recursion α start step t = step u (recursion start step u) := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (cast_nonnegative.1 h)
  rw [cast_injective (next.trans (cast_add rfl Ring.intCast_one).symm)]; rfl
--- power
theorem power_start (base t : Int) (h : (t : Real) ≤ 0) : power base t = 1 := by
  have := OrderedRing.le_of_intCast_le_intCast (R := Real) t 0 (by rwa [Ring.intCast_zero])
  rw [power, Int.toNat_of_nonpos this, Int.pow_zero]
theorem power_add (base t u w : Int) (split : (t : Real) = u + w) (h : (0 : Real) ≤ u)
    (k : (0 : Real) ≤ w) : power base t = power base u * power base w := by
  rw [cast_injective (split.trans (cast_add rfl rfl).symm), power,
    Int.toNat_add (cast_nonnegative.1 h) (cast_nonnegative.1 k), Int.pow_add]; rfl
theorem power_positive (base t : Int) (h : 0 < base) : (0 : Real) < power base t :=
  OrderedRing.pos_intCast_of_pos _ (Int.pow_pos h)
--- Set
instance {α} : Nonempty (Set α) := ⟨∅⟩
theorem set_equal {α} {S T : Set α} : S = T ↔ S ⊆ T ∧ T ⊆ S :=
  ⟨fun h => h ▸ ⟨fun _ => id, fun _ => id⟩, fun h => funext fun x => propext ⟨h.1 x, h.2 x⟩⟩
--- Rule
theorem profile_equal {r s : Profile} : r = s ↔ ∀ i h, r i h = s i h :=
  ⟨fun h _ _ => h ▸ rfl, fun h => funext fun i => funext (h i)⟩
--- coalition_induction
theorem coalition_induction (P : Set Environment → Prop) (base : P ∅)
    (step : ∀ S i, P S → P (S ∪ {i})) (S : Set Environment) : P S := by
  have same {S T : Set Environment} (p : P S) (h : ∀ i, S i ↔ T i) : P T :=
    (funext fun i => propext (h i) : S = T) ▸ p
  have part (l : List Environment) : P fun i => S i ∧ i ∈ l := by
    induction l with
    | nil => exact same base fun i => show False ↔ _ by simp
    | cons j l ih =>
      by_cases S j
      · exact same (step _ j ih) fun i => show (S i ∧ i ∈ l) ∨ i = j ↔ _ by grind
      · exact same ih (by grind)
  exact same (part environments) (by simp [each_once.2])
--- sum product
section
variable (op : Real → Real → Real) (unit : Real) (term : Environment → Real)
def fold_over (l : List Environment) (S : Set Environment) : Real :=
  (l.map fun i => if i ∈ S then term i else unit).foldr op unit
theorem fold_all : fold_over op unit term environments everything =
    (environments.map term).foldr op unit :=
  congrArg (fun f => (environments.map f).foldr op unit) (funext fun _ => if_pos trivial)
variable (laws : ∀ x y z, op unit x = x ∧ op x y = op y x ∧ op (op x y) z = op x (op y z))
include laws
theorem fold_none : fold_over op unit term environments ∅ = unit := by
  induction environments with
  | nil => rfl
  | cons i l ih => exact (congr (congrArg op (if_neg id)) ih).trans (laws _ unit unit).1
theorem fold_insert (S T : Set Environment) (j) (h : ∀ i, i ∈ T ↔ i ∈ S ∨ i = j) :
    fold_over op unit term environments T = if j ∈ S then fold_over op unit term environments S
      else op (fold_over op unit term environments S) (term j) := by
  have part (l : List Environment) (once : l.Nodup) : fold_over op unit term l T =
      if j ∈ S ∨ j ∉ l then fold_over op unit term l S
      else op (fold_over op unit term l S) (term j) := by
    induction l with
    | nil => simp [fold_over]
    | cons i l ih =>
      have cons (S) : fold_over op unit term (i :: l) S =
        op (if i ∈ S then term i else unit) (fold_over op unit term l S) := rfl
      obtain ⟨new, once⟩ := List.nodup_cons.1 once
      rw [cons, cons, ih once]
      by_cases inside : j ∈ S <;> by_cases same : i = j
      · simp [h, inside, same]
      · simp [h, inside, same]
      · subst same; simp [h, inside, new, (laws _ unit unit).1]; exact (laws _ _ unit).2.1
      · by_cases j ∈ l <;> simp [Ne.symm same, *]
  simpa [each_once.2] using part environments each_once.1
end
theorem sum_laws (x y z : Real) : 0 + x = x ∧ x + y = y + x ∧ x + y + z = x + (y + z) := by grind
theorem product_laws (x y z : Real) : 1 * x = x ∧ x * y = y * x ∧ x * y * z = x * (y * z) := by grind
--- minimum maximum
theorem extreme (le : Real → Real → Prop) (total : ∀ x y, le x y ∨ le y x)
    (chain : ∀ x y z, le x y → le y z → le x z) (term : Environment → Real) :
    ∃ x, (∀ i, le x (term i)) ∧ ∃ i, x = term i := by
  have part (l : List Environment) : ∃ j, ∀ i ∈ l, le (term j) (term i) := by
    induction l with
    | nil => exact ⟨arbitrary _, nofun⟩
    | cons k l ih =>
      obtain ⟨j, h⟩ := ih
      cases total (term j) (term k) with
      | inl first => exact ⟨j, List.forall_mem_cons.2 ⟨first, h⟩⟩
      | inr first =>
        exact ⟨k, List.forall_mem_cons.2 ⟨(total _ _).elim id id, fun i m => chain _ _ _ first (h i m)⟩⟩
  obtain ⟨j, h⟩ := part environments
  exact ⟨_, fun i => h i (each_once.2 i), j, rfl⟩
--- minimum
theorem minimum_is (term) : (∀ i, minimum term ≤ term i) ∧ ∃ i, minimum term = term i :=
  Classical.epsilon_spec (extreme (· ≤ ·) (by grind) (by grind) term)
--- maximum
theorem maximum_is (term) : (∀ i, term i ≤ maximum term) ∧ ∃ i, maximum term = term i :=
  Classical.epsilon_spec (extreme (· ≥ ·) (by grind) (by grind) term)
