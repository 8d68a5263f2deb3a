"""Both papers' experiments in miniature:   python -m textabs_ref.literal [FILE]

FILE is UTF-8, with a header and then a line for each document: its subjects, a tab, and its text.
The subjects have commas between them, and the main one first. The default is the bundled sample.
To be quick, it reads only the first 240 documents. No word is stopped.
"""

import sys
from pathlib import Path

from . import caragea, logistic, svm, words, zeng

path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "corpora" / "sample.tsv"
if not path.is_file():
    sys.exit(f"There is no {path}. Name a file with a header, then lines of subjects<TAB>text.")
rows = [line.partition("\t") for line in path.read_text("utf-8").splitlines()[1:241] if line]
texts, subjects = [text for _, _, text in rows], [names.split(",") for names, _, _ in rows]
classes, N = sorted({names[0] for names in subjects}), len(rows)

# Caragea et al.: the main subject is the class. m = 8, and min_df = N // 10 (the paper has 10).
y = [classes.index(names[0]) for names in subjects]
scores = caragea.experiment(texts, y, 8, N // 10, words.terms, caragea.merge_cost, logistic.train)
for name, folds in scores.items():
    print(f"Caragea et al., 8 features by {name}: accuracy {sum(folds) / len(folds):.1%}")

# Zeng et al.: every subject is a category. The first N // 3 texts train, K = 8, and min_df = 3.
Y = [[int(name in names) for name in classes] for names in subjects]
for name, micro, macro in zeng.experiment(texts, Y, N // 3, 8, 3, words.terms, svm.train):
    print(f"Zeng et al., 8 dimensions by {name}: micro-F1 {micro:.3f}, macro-F1 {macro:.3f}")
