"""The figures that Zeng et al. print in their text. Their plots are not transcribed."""

# Section 3.2: each method's best micro-F1 over the dimensions tried, which it does not name.
PRINTED = [
    {"corpus": "reuters", "features": features, "classifier": "svmlight", "micro_f1": micro_f1}
    for features, micro_f1 in (("ltc", 0.8627), ("lsi", 0.8808), ("pls", 0.8904))
]
