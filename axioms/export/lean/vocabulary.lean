--- numbers
/-- `Real` is any ordered field, so what is proved holds of the real numbers. -/
class Numbers where
  Real : Type
  [field : Field Real] [le : LE Real] [lt : LT Real]
  [strict : LawfulOrderLT Real] [linear : IsLinearOrder Real] [ordered : OrderedRing Real]
export Numbers (Real)
attribute [implicit_reducible, instance] Numbers.field Numbers.le Numbers.lt
attribute [instance] Numbers.strict Numbers.linear Numbers.ordered
attribute [local instance] Ring.intCast
attribute [local instance 2000] Classical.propDecidable
variable [Numbers]
--- Set
def Set (α : Type) := α → Prop
instance {α} : Membership α (Set α) := ⟨fun S x => S x⟩
instance {α} : HasSubset (Set α) := ⟨fun S T => ∀ x, x ∈ S → x ∈ T⟩
instance {α} : Singleton α (Set α) := ⟨fun a x => x = a⟩
instance {α} : Insert α (Set α) := ⟨fun a S x => x = a ∨ x ∈ S⟩
--- ∅
instance {α} : EmptyCollection (Set α) := ⟨fun _ => False⟩
--- ∪
instance {α} : Union (Set α) := ⟨fun S T x => x ∈ S ∨ x ∈ T⟩
--- \
instance {α} : SDiff (Set α) := ⟨fun S T x => x ∈ S ∧ x ∉ T⟩
--- everything
def everything {α} : Set α := fun _ => True
--- any size
/-- There are finitely many environments, and at least one hypothesis. -/
class Sizes where
  Environment : Type
  Hypothesis : Type
  environments : List Environment
  each_once : environments.Nodup ∧ ∀ i, i ∈ environments
  [some_environment : Nonempty Environment] [some_hypothesis : Nonempty Hypothesis]
export Sizes (Environment Hypothesis environments each_once)
attribute [instance] Sizes.some_environment Sizes.some_hypothesis
variable [Sizes]

/-- Some sets of hypotheses are offered as menus, and all sets of up to three are. -/
class Menus where
  offered : Set Hypothesis → Prop
  small_menus : ∀ f g h, offered {f} ∧ offered {f, g} ∧ offered {f, g, h}
export Menus (offered small_menus)
variable [Menus]
--- Rule
/-- `r i h` is the risk of the hypothesis `h` in the environment `i`. -/
abbrev Profile := Environment → Hypothesis → Real

/-- `A r H` is what the rule chooses from the menu `H` at the profile `r`. -/
class Rule where
  A : Profile → Set Hypothesis → Set Hypothesis
  within_menu : ∀ r H, A r H ⊆ H
export Rule (A within_menu)
variable [Rule]
--- abs
def abs (x : Real) : Real := if x < 0 then 0 - x else x
--- lesser
def lesser (x y : Real) : Real := if x ≤ y then x else y
--- greater
def greater (x y : Real) : Real := if x ≤ y then y else x
--- power
/-- `base` to the power `t`. It is 1 if `t` is negative. -/
def power (base t : Int) : Int := base ^ t.toNat
--- recursion
/-- The sequence that is `start` at 0 and below, and `step t x` at `t + 1` if it is `x` at `t`. -/
def recursion {α : Type} (start : α) (step : Int → α → α) (t : Int) : α :=
  Nat.rec start (fun t x => step t x) t.toNat
--- sum
def sum (term : Environment → Real) : Real := (environments.map term).foldr (· + ·) 0
--- product
def product (term : Environment → Real) : Real := (environments.map term).foldr (· * ·) 1
--- minimum
def minimum (term : Environment → Real) : Real :=
  @Classical.epsilon _ ⟨0⟩ fun x => (∀ i, x ≤ term i) ∧ ∃ i, x = term i
--- maximum
def maximum (term : Environment → Real) : Real :=
  @Classical.epsilon _ ⟨0⟩ fun x => (∀ i, term i ≤ x) ∧ ∃ i, x = term i
