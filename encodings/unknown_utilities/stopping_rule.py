"""The rule by which `robust_choice` stops asking, and why its value is then p_rob's.

The sample, the class and k are arbitrary. A query's `height` at a utility is c·d, and the answer is
yes if that is not negative. `lead(p, g, u)` is what the predictor g gains over the mixture p. The
excess risk of p is the largest lead. Of both, only linearity in the utility is used.

The game is solved on the closure of the allowed set, so a point x of the prior need not be allowed.
The proof moves it a little towards the true utility, where it gives every answer, ties included.
"""

from axioms import *

Utility, Query = sort("utility"), sort("query")
Mixture, Predictor = sort("mixture"), sort("predictor")
truth, x = variables(Utility, "u* x")
(c,), (g,) = variables(Query, "c"), variables(Predictor, "g")
found, p = variables(Mixture, "found p")
t, value, bound, far, near = variables(Real, "t value bound far near")

height = function("height", Query, Utility, Real)
lead = function("lead", Mixture, Predictor, Utility, Real)
opposite = function("opposite", Query, Query)
towards = function("towards", Utility, Utility, Real, Utility)
in_box = function("in_box", Utility, Formula)
asked = function("asked", Query, Formula)
in_prior = function("in_prior", Utility, Formula)


def same_answer(c, u):
    return iff(height(c, u) >= 0, height(c, truth) >= 0)


def allowed(u):
    """The half-open set of the answers so far."""
    return in_box(u) & every(Query, lambda c: implies(asked(c), same_answer(c, u)))


def consistent(u):
    """The set on which p_rob plays, having asked every query."""
    return in_box(u) & every(Query, lambda c: same_answer(c, u))


def risks_at_most(p, bound, among):
    return every(
        Utility, lambda u: every(Predictor, lambda g: implies(among(u), lead(p, g, u) <= bound))
    )


def on_segments(holds):
    """At each point between a utility and the true one."""
    return every(
        Utility,
        lambda x: every(
            Real, lambda t: implies((t > 0) & (t <= 1), holds(x, t, towards(x, truth, t)))
        ),
    )


def linear(of):
    return on_segments(lambda x, t, u: of(u) == (1 - t) * of(x) + t * of(truth))


heights_linear = every(Query, lambda c: linear(lambda u: height(c, u)))
leads_linear = every(Mixture, lambda p: every(Predictor, lambda g: linear(lambda u: lead(p, g, u))))
convex = on_segments(lambda x, t, u: implies(in_box(x), in_box(u)))
negation = every(Query, lambda c: every(Utility, lambda u: height(opposite(c), u) == -height(c, u)))
setting = in_box(truth) & convex & heights_linear & leads_linear & negation


def none_could_cut(x):
    """The stopping rule: whatever is negative at x is negative throughout the half-open set."""
    return in_box(x) & every(
        Query,
        lambda c: every(
            Utility, lambda u: implies((height(c, x) < 0) & allowed(u), height(c, u) < 0)
        ),
    )


def by_instances(quantified, *rows):
    return [by_logic(quantified, *row) for row in rows]


moved, inside = towards(x, truth, t), (t > 0) & (t <= 1)
agrees = every(Query, lambda c: implies(height(c, x) < 0, height(c, truth) < 0))
truth_allowed = step("the true utility is allowed", [truth], implies(setting, allowed(truth)))
no_yes_cuts = step(
    "no query whose answer is yes cuts off x",
    [truth, x],
    implies(setting & none_could_cut(x), agrees),
    by=[truth_allowed(truth)],
)
sign_kept = step(
    "a mean with some weight on `near` has its sign, if `far` has that sign or is 0",
    [far, near, t],
    implies(
        inside & implies(far < 0, near < 0) & implies(far > 0, near > 0),
        iff((1 - t) * far + t * near >= 0, near >= 0),
    ),
    # At t = 0, that is on the closure itself, a no may become a yes.
    wrong_twin=implies(
        (t >= 0) & (t <= 1) & implies(far < 0, near < 0) & implies(far > 0, near > 0),
        iff((1 - t) * far + t * near >= 0, near >= 0),
    ),
)
answers_kept = step(
    "past x, the segment to the true utility gives each query the true answer",
    [truth, x, t, c],
    implies(heights_linear & negation & agrees & inside, same_answer(c, moved)),
    by=[
        by_logic(heights_linear, c, x, t),
        *by_instances(negation, (c, x), (c, truth)),
        *by_instances(agrees, (c,), (opposite(c),)),
        sign_kept(height(c, x), height(c, truth), t),
    ],
)
segment_consistent = step(
    "so that segment is in the consistent set",
    [truth, x, t],
    implies(setting & none_could_cut(x) & inside, consistent(moved)),
    by=[no_yes_cuts(truth, x), answers_kept(truth, x, t), by_logic(convex, x, t)],
)


def all_along(far, near):
    return every(Real, lambda t: implies((t > 0) & (t <= 1), (1 - t) * far + t * near <= bound))


# Were `far` above the bound, the segment would still be so here.
halfway = where(far > near, (far - bound) / (2 * (far - near)), 1)
limit = step(
    "a bound on a segment without its end holds at the end",
    [far, near, bound],
    implies(all_along(far, near), far <= bound),
    by=[by_logic(all_along(far, near), each) for each in (1, halfway)],
)
bounded = risks_at_most(p, bound, consistent)
premises = setting & none_could_cut(x) & bounded
bounded_at_t = step(
    "a bound on the consistent set holds on the segment",
    [truth, x, p, g, bound, t],
    implies(premises & inside, (1 - t) * lead(p, g, x) + t * lead(p, g, truth) <= bound),
    by=[
        segment_consistent(truth, x, t),
        by_logic(bounded, moved, g),
        by_logic(leads_linear, p, g, x, t),
    ],
)
bounded_at_x = step(
    "and so at x",
    [truth, p, bound, x, g],
    implies(premises, lead(p, g, x) <= bound),
    by=[bounded_at_t(truth, x, p, g, bound), limit(lead(p, g, x), lead(p, g, truth), bound)],
)

# The game's solution. What p loses against the prior, it loses at some point of the prior.
primal = risks_at_most(found, value, allowed)
dual = every(
    Mixture,
    lambda p: some(
        Utility, lambda x: some(Predictor, lambda g: in_prior(x) & (lead(p, g, x) >= value))
    ),
)
never_negative = every(Mixture, lambda p: some(Predictor, lambda g: lead(p, g, truth) >= 0))
none_left = every(Utility, lambda x: implies(in_prior(x), none_could_cut(x)))

attained = step(
    "the mixture that was found keeps to the value on the consistent set",
    [truth, found, value],
    implies(primal, risks_at_most(found, value, consistent)),
)
least = step(
    "when no query is left, no mixture keeps to less",
    [truth, value, p, bound],
    implies(setting & dual & none_left & bounded, value <= bound),
    by=[by_logic(dual, p), bounded_at_x(truth, p, bound)],
)
zero = step(
    "no mixture keeps to less than 0",
    [truth, p, bound],
    implies(in_box(truth) & never_negative & bounded, bound >= 0),
    by=[by_logic(never_negative, p), by_logic(bounded, truth)],
)
stopping_rule = step(
    "the stopping rule",
    [truth, found, value, p, bound],
    implies(
        setting & never_negative & primal & dual & (none_left | (value == 0)),
        risks_at_most(found, value, consistent) & implies(bounded, value <= bound),
    ),
    by=[attained(truth, found, value), least(truth, value, p, bound), zero(truth, p, bound)],
)
flat = every(Query, lambda c: every(Utility, lambda u: height(c, u) == 0)) & every(
    Mixture, lambda p: every(Predictor, lambda g: every(Utility, lambda u: lead(p, g, u) == 1))
)


claim(
    "utilities/stopping-rule",
    says="""Solve the minimax-regret game on the utilities that some answers allow. If its value is
    0, or every query that is negative at a point of the adversary's prior is negative at all of
    those utilities, then the mixture's worst-case excess risk on the consistent set is at most the
    value, and no mixture's is less. So the value is p_rob's.""",
    summary="If a stated test passes, more queries cannot change the least worst-case loss.",
    expected="proved",
    by=proof(stopping_rule, example=flat),
    note="""Beyond the paper, which asks whether p_rob can do with fewer queries. No number of
    queries is claimed. The tests hold the running `robust_choice` to `robust_estimator`.""",
)

if __name__ == "__main__":
    run_script(__file__)
