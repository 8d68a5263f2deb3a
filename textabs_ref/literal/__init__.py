"""Two papers on shrinking a text classifier's features, in 600 lines of code.

    Caragea, Silvescu, Kataria, Caragea and Mitra,
        "Classifying Scientific Publications Using Abstract Features"
    Zeng, Wang and Nie,
        "Text Classification Based on Partial Least Square Analysis"

With a paper open, go straight to its file, which follows it equation by equation. To read the
whole, go down the list: a file uses only those above it.

    The tools
        vectors      lists as vectors and distributions; entropy
        porter       Porter's stemmer
        words        from texts to a table of counts
        evaluation   what a classifier is; folds, accuracy, F1 and the paired t test

    What the papers cite, and do not spell out
        logistic     logistic regression, by gradient descent and by Newton's method
        svm          the linear support vector machine, by SMO; pairwise votes
        knn          the k nearest neighbours
        c45          the C4.5 decision tree, and its pruning
        lda          latent Dirichlet allocation, by collapsed Gibbs sampling

    The papers
        caragea      Eqs. 1-5, topic words, the hierarchy, its cuts, Algorithm 1; the experiment
        zeng         ltc, Eqs. 1-5 by NIPALS, chi-square, the SVD and LSI; the experiment

`python -m textabs_ref.literal` runs both experiments in miniature. The folder needs nothing but
Python, so it can be copied and changed. From the folder that holds a copy:

    python -m literal FILE        # the experiments, on your texts; `__main__` gives the format
    python -c "import doctest, literal.zeng as z; print(doctest.testmod(z))"    # a file's examples

A docstring gives a formula, and the lines below it compute that formula in the same symbols. Its
example is run as a test, and most are small enough for a pencil. The main algorithms yield each
step, so a `for` loop can watch them. Documents, words, classes and topics are numbered from 0.
Logarithms are natural unless marked, 0 log 0 is 0, and so is 0 / 0.

Left out: sparse matrices, checks on arguments, and most care for speed, overflow and rounding. So
are the habits of the papers' tools: WEKA's rescaling of attributes, its probabilities for an SVM,
SVMlight's choice of C, and tuned thresholds for kNN. The rest of `textabs_ref` has all these, runs
the papers at full size, and is tested against this folder.
"""
