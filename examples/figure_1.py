"""The story of Figure 1 in "Agnostic Learning with Unknown Utilities", with numbers of our own.

Three equally likely clusters are each green (1) or blue (0). Two classifiers each get one cluster
wrong. 1-comparisons cannot choose between them, and 2-comparisons can.
"""

from axioms.oracles import consistent_set, excess_risk, local_minimax, noiseless_oracle

GREEN, BLUE = 1, 0
# u(x, green) − u(x, blue) at x1, x2 and x3. Only the oracles see these.
DIFFERENCES = ["1/5", "-1/2", "4/5"]
NAMES = {"100": "f1", "001": "f2"}

one, two = (noiseless_oracle(DIFFERENCES, k=k) for k in (1, 2))

labels = "".join(str(int(one.compare([x], [GREEN], [BLUE]))) for x in range(3))
print(f"1-comparisons give the labels {labels}.")
for predictor, name in NAMES.items():
    wrong = sum(decision != label for decision, label in zip(predictor, labels, strict=True))
    print(f"  {name} decides {predictor}, and so gets {wrong} of 3 clusters wrong.")
stuck = local_minimax(consistent_set(one), NAMES)
print(f"  For all that they reveal, even the safer choice may lose {stuck.risk}.")

first_matters_more = two.compare([0, 2], [GREEN, BLUE], [BLUE, GREEN])
print(f"A 2-comparison shows that {'x1' if first_matters_more else 'x3'} matters more.")
settled = local_minimax(consistent_set(two), NAMES)
print(f"  Now {NAMES[settled.predictor]} can lose at most {settled.risk}.")

for predictor, name in NAMES.items():
    print(f"The true excess risk of {name} is {excess_risk(predictor, NAMES, DIFFERENCES)}.")
