/-! Clauses are checked by computation. An axiom at some values is read as a circuit of "and" and
"or" over numbered choices. The circuit must entail the clause by the laws of a lattice alone.
Lean's kernel is quickest on definitions that use `rec` directly. -/
inductive Circuit
  | constant (truth : Bool) | literal (truth : Bool) (code : Nat) | gate (all : Bool) (l r : Circuit)
open Circuit

def Circuit.holds (v : Nat → Prop) : Circuit → Prop
  | constant truth => truth = true
  | literal truth code => v code ↔ truth = true
  | gate true l r => l.holds v ∧ r.holds v
  | gate false l r => l.holds v ∨ r.holds v
local notation "pick " test:max yes:max no:max => @Bool.rec (fun _ => _) no yes test
def Circuit.denied (c : Circuit) : Circuit :=
  Circuit.rec (fun truth => constant truth.not') (fun truth => literal truth.not')
    (fun all _ _ l r => gate all.not' l r) c
def Circuit.isFalse (c : Circuit) : Bool :=
  Circuit.rec Bool.not' (fun _ _ => false) (fun _ _ _ _ _ => false) c

/-- A gate with no constant under it. The right side is not worked out if the left decides. -/
def beside (all : Bool) (l r : Circuit) : Circuit :=
  Circuit.rec (fun truth => pick all (pick truth l (constant false)) (pick truth (constant true) l))
    (fun truth code => gate all l (literal truth code)) (fun kind a b _ _ => gate all l (gate kind a b)) r
def join (all : Bool) (l r : Circuit) : Circuit :=
  Circuit.rec (fun truth => pick all (pick truth r (constant false)) (pick truth (constant true) r))
    (fun truth code => beside all (literal truth code) r) (fun kind a b _ _ => beside all (gate kind a b) r) l
def joined {α : Type} (all : Bool) (each : α → Circuit) (l : List α) : Circuit :=
  List.rec (constant all) (fun x _ rest => join all (each x) rest) l

/-- Whether each input passes the test, once gates of one kind are merged into the top one. -/
def inputs (all : Bool) (test : Circuit → Bool) (c : Circuit) : Bool :=
  Circuit.rec (fun truth => pick (pick all truth truth.not') true (test (constant truth)))
    (fun truth code => test (literal truth code))
    (fun kind l r left right => pick (pick all kind kind.not') (pick left right false) (test (gate kind l r))) c
/-- Whether the circuit gives the literal, or if not `forward` whether the literal gives it. -/
def tied (forward truth : Bool) (code : Nat) (c : Circuit) : Bool :=
  Circuit.rec (fun b => pick forward b.not' b) (fun b k => pick (Nat.beq code k) (pick b truth truth.not') false)
    (fun all _ _ l r => pick (pick forward all all.not') (pick l true r) (pick l r false)) c
def Circuit.first (c : Circuit) : Nat := Circuit.rec (fun _ => 0) (fun _ k => k) (fun _ _ _ l _ => l) c
/-- The same by halving, in a clause whose literals are in order. -/
def among (truth : Bool) (code : Nat) (c : Circuit) : Bool :=
  Circuit.rec (fun _ => false) (fun b k => tied false truth code (literal b k))
    (fun all _ r left right => pick all false (pick (Nat.ble r.first code) right left)) c
def entails (depth : Nat) : Circuit → Circuit → Bool :=
  Nat.rec (fun _ _ => false) (fun _ deeper given wanted =>
    inputs false (c := given) fun s => inputs true (c := wanted) fun t =>
      match s, t with
      | literal truth code, _ => among truth code t || tied false truth code t
      | _, literal truth code => tied true truth code s
      | _, _ => !inputs false (fun d => !deeper s d) t || !inputs true (fun c => !deeper c t) s) depth

section
variable {v : Nat → Prop} {all : Bool} {c d l r : Circuit} {test : Circuit → Bool}
theorem denied_holds : c.denied.holds v ↔ ¬c.holds v := by
  induction c with
  | gate all l r =>
    change (gate all.not' l.denied r.denied).holds v ↔ _
    cases all <;> simp only [holds, Bool.not'] <;> grind
  | _ truth => cases truth <;> simp [denied, holds]
theorem not_isFalse (h : c.holds v) : c.isFalse = false := by
  cases c <;> simp_all [Circuit.isFalse, holds]
theorem join_holds : (join all l r).holds v ↔ (gate all l r).holds v := by
  have right (l) : (beside all l r).holds v ↔ (gate all l r).holds v := by
    cases r with
    | constant truth => cases all <;> cases truth <;> simp [beside, holds]
    | _ => rfl
  cases l with
  | constant truth => cases all <;> cases truth <;> simp [join, holds]
  | _ => exact right _
theorem join_all (l r) : (join true l r).holds v ↔ l.holds v ∧ r.holds v := join_holds
theorem join_any (l r) : (join false l r).holds v ↔ l.holds v ∨ r.holds v := join_holds
theorem joined_all {α} {each : α → Circuit} {l} :
    (joined true each l).holds v ↔ ∀ x ∈ l, (each x).holds v := by
  induction l with
  | nil => simp [joined, holds]
  | cons x l ih => exact (join_all (each x) (joined true each l)).trans (by simp [ih])
theorem joined_any {α} {each : α → Circuit} {l} :
    (joined false each l).holds v ↔ ∃ x ∈ l, (each x).holds v := by
  induction l with
  | nil => simp [joined, holds]
  | cons x l ih => exact (join_any (each x) (joined false each l)).trans (by simp [ih])
theorem inputs_gate {kind} : inputs all test (gate kind l r) =
    if all = kind then inputs all test l && inputs all test r else test (gate kind l r) := by
  cases all <;> cases kind <;> first | rfl | exact Bool.and'_eq_and ..
/-- An "and" holds if each input does, and an "or" fails if each input does. -/
theorem inputs_pass (sound : ∀ d, test d = true → (d.holds v ↔ all = true))
    (h : inputs all test c = true) : c.holds v ↔ all = true := by
  induction c with
  | constant truth => have := sound (constant truth); cases all <;> cases truth <;> simp_all [inputs, holds]
  | literal => exact sound _ h
  | gate kind l r =>
    have := sound (gate kind l r)
    rw [inputs_gate] at h
    cases all <;> cases kind <;> simp_all [holds]
theorem inputs_fail (h : inputs all test c = false) (holds : c.holds v ↔ all = true) :
    ∃ d, test d = false ∧ (d.holds v ↔ all = true) := by
  induction c with
  | constant truth => cases all <;> cases truth <;> first | exact ⟨_, h, holds⟩ | cases h
  | literal => exact ⟨_, h, holds⟩
  | gate kind l r left right =>
    rw [inputs_gate] at h
    cases all <;> cases kind <;> first
      | exact ⟨_, h, holds⟩
      | rcases Bool.and_eq_false_iff.1 h with h | h
        · exact left h (by simp_all [Circuit.holds])
        · exact right h (by simp_all [Circuit.holds])
theorem tied_holds {forward truth code} (h : tied forward truth code c = true) :
    if forward then c.holds v → (v code ↔ truth = true) else (v code ↔ truth = true) → c.holds v := by
  induction c with
  | gate all l r =>
    change (pick _ (pick (tied _ _ _ l) true (tied _ _ _ r)) (pick (tied _ _ _ l) (tied _ _ _ r) false) : Bool) = _ at h
    cases forward <;> cases all <;> simp [Bool.rec_eq, holds] at * <;> grind
  | _ b => cases forward <;> cases b <;> cases truth <;> simp_all [tied, holds, Bool.rec_eq]
theorem among_holds {truth code} (h : among truth code c = true)
    (given : (literal truth code).holds v) : c.holds v := by
  induction c with
  | constant => cases h
  | literal b k => exact tied_holds (forward := false) (c := literal b k) h given
  | gate all l r left right =>
    cases all
    · change (pick (Nat.ble r.first code) (among truth code r) (among truth code l) : Bool) = true at h
      cases e : Nat.ble r.first code <;> rw [e] at h
      exact .inl (left h); exact .inr (right h)
    · cases h
theorem entails_holds {depth} (h : entails depth c d = true) (given : c.holds v) : d.holds v := by
  induction depth generalizing c d with
  | zero => cases h
  | succ depth deeper =>
    refine Classical.byContradiction fun fails => ?_
    have deeper := @deeper
    simp only [entails] at h deeper
    refine Bool.false_ne_true ((inputs_pass (v := v) (fun s h => ?_) h).1 given)
    refine iff_of_false (fun given => fails ((inputs_pass (fun t h => ?_) h).2 rfl)) nofun
    refine iff_of_true (Classical.byContradiction fun fails => ?_) rfl
    split at h
    · exact fails ((Bool.or_eq_true_iff.1 h).elim (among_holds · given) (tied_holds (forward := false) · given))
    · exact fails (tied_holds (forward := true) h given)
    rcases Bool.or_eq_true_iff.1 h with h | h
    · obtain ⟨d, h, holds⟩ := inputs_fail (Bool.not_eq_true' _ ▸ h) (iff_of_false fails Bool.false_ne_true)
      exact Bool.false_ne_true (holds.1 (deeper (by simpa using h) given))
    · obtain ⟨c, h, holds⟩ := inputs_fail (Bool.not_eq_true' _ ▸ h) (iff_of_true given rfl)
      exact fails (deeper (by simpa using h) (holds.2 rfl))
end

/-! A clause is a list of literals: 2k says that the variable k holds, and 2k + 1 that it fails. -/
abbrev Variables := Lean.RArray Circuit
def meaning (variables : Variables) (l : Nat) : Circuit :=
  if l % 2 = 0 then variables.get (l / 2) else (variables.get (l / 2)).denied
def opposite (l : Nat) : Nat := 2 * (l / 2) + (1 - l % 2)
def Clause (v : Nat → Prop) (variables : Variables) (clause : List Nat) : Prop :=
  ∃ l ∈ clause, (meaning variables l).holds v

def paired : List Circuit → List Circuit
  | l :: r :: rest => gate false l r :: paired rest
  | short => short
def balanced : Nat → List Circuit → Circuit
  | _, [only] => only
  | depth + 1, l@(_ :: _) => balanced depth (paired l)
  | _, _ => constant false
def gives (variables : Variables) (given : Circuit) (clause : List Nat) : Bool :=
  entails 100 given (balanced 100 (clause.map (meaning variables)))

/-- The bits of `failed` are the literals that are false. Each clause forces one more, or fails. -/
def propagates (clauses : List (List Nat)) : Nat → Bool :=
  List.rec (fun _ => false) (fun clause _ onward failed =>
    match clause.filter fun l => !failed.testBit l with
    | [] => true
    | l :: rest => rest.all (Nat.beq l) && onward (failed ||| 2 ^ opposite l)) clauses
def bits (clause : List Nat) : Nat := clause.foldr (fun l rest => rest ||| 2 ^ l) 0

section
variable {v : Nat → Prop} {variables : Variables} {clause : List Nat}
theorem opposite_holds {l} : (meaning variables (opposite l)).holds v ↔ ¬(meaning variables l).holds v := by
  have same : opposite l / 2 = l / 2 := by unfold opposite; omega
  have other : opposite l % 2 = 1 - l % 2 := by unfold opposite; omega
  rcases Nat.mod_two_eq_zero_or_one l with h | h <;> simp [meaning, same, other, h, denied_holds]
theorem balanced_holds {depth l} (h : (balanced depth l).holds v) : ∃ c ∈ l, c.holds v := by
  have pairs (l) : (∃ c ∈ paired l, c.holds v) → ∃ c ∈ l, c.holds v := by
    fun_induction paired l <;> simp_all [holds] <;> grind
  fun_induction balanced depth l with
  | case1 => simpa using h
  | case2 _ _ _ _ ih => exact pairs _ (ih h)
  | case3 => cases h
theorem by_instance {given : Circuit} (holds : given.holds v)
    (h : gives variables given clause = true) : Clause v variables clause := by
  obtain ⟨c, member, holds⟩ := balanced_holds (entails_holds h holds)
  obtain ⟨l, listed, rfl⟩ := List.mem_map.1 member
  exact ⟨l, listed, holds⟩
theorem by_definition {l} (h : gives variables (meaning variables (opposite l)) clause = true) :
    Clause v variables (l :: clause) :=
  Classical.byCases (fun holds => ⟨l, .head _, holds⟩) fun fails =>
    (by_instance (opposite_holds.2 fails) h).imp fun _ => And.imp_left (.tail _)

inductive Known (v : Nat → Prop) (variables : Variables) : List (List Nat) → Prop
  | nil : Known v variables []
  | cons {first rest} : Clause v variables first → Known v variables rest → Known v variables (first :: rest)
theorem by_propagation {clauses} (known : Known v variables clauses)
    (h : propagates clauses (bits clause) = true) : Clause v variables clause := by
  refine Classical.byContradiction fun fails => ?_
  have false_ : ∀ l, (bits clause).testBit l = true → ¬(meaning variables l).holds v := by
    have listed (l) : (bits clause).testBit l = true → l ∈ clause := by
      clear h fails
      induction clause <;> simp_all [bits, Nat.testBit_two_pow] <;> grind
    exact fun l h holds => fails ⟨l, listed l h, holds⟩
  generalize bits clause = failed at h false_
  induction known generalizing failed with
  | nil => cases h
  | @cons first rest given _ ih =>
    obtain ⟨l, member, holds⟩ := given
    have left : l ∈ first.filter fun l => !failed.testBit l := by grind
    change (match first.filter _ with | [] => true | l :: others => _ && propagates rest _) = true at h
    split at h
    · simp_all
    · next forced others found =>
      obtain ⟨same, h⟩ := Bool.and_eq_true_iff.1 h
      obtain rfl : forced = l := by rw [found] at left; simp_all; grind
      refine ih _ h fun k set => ?_
      simp only [Nat.testBit_or, Nat.testBit_two_pow, Bool.or_eq_true, decide_eq_true_eq] at set
      exact set.elim (false_ k) fun e => e ▸ fun denied => opposite_holds.1 denied holds
theorem Clause.absurd : Clause v variables [] → False := nofun
end
