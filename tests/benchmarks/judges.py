"""Runners for one call of `oracle.judge`, on a right answer from NumPy, SciPy or scikit-learn."""

from textabs_ref import oracle

from .inputs import indicator_array, sparse

K, QUERIES = 25, 100


def problem(name, X, y):
    """The inputs of an operation, and an answer to them."""
    from scipy.sparse.linalg import svds
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import SVC

    from tests.peers import oracle_fast as fast

    Y = indicator_array(y)
    y = Y.argmax(1)
    match name:
        case "ltc":
            return {"counts": X}, fast.ltc(X.toarray())
        case "agglomerate":
            return {"counts": X.T @ Y}, fast.agglomerate(X.T @ Y)
        case "svd":
            _, values, vectors = svds(X, K, random_state=0)
            return {"X": X, "k": K}, {"values": values[::-1], "vectors": vectors[::-1]}
        case "pls":
            return {"X": X, "Y": Y, "k": K}, fast.pls(X.toarray(), Y, K)
        case "svm":
            signs = 2 * (y == 0) - 1
            fit = SVC(kernel="linear", tol=1e-6).fit(X, signs)
            answer = {"weights": fit.coef_.toarray()[0], "bias": fit.intercept_[0]}
            return {"X": X, "y": signs, "C": 1}, answer
        case "logistic":
            fit = LogisticRegression(alpha=2, solver="newton-cg", tol=1e-10).fit(X, y)
            answer = {"weights": fit.coef_, "intercepts": fit.intercept_}
            return {"X": X, "y": y, "ridge": 1}, answer
        case "knn":
            inputs = {"X": X, "labels": y, "queries": X[:QUERIES], "k": K}
            return inputs, fast.knn(X.toarray(), y, X[:QUERIES].toarray(), K)
        case "c45":
            return {"X": X, "y": y}, fast.c45(X.toarray(), y)


def our_judge(data, name):
    inputs, answer = problem(name, sparse(data.X), data.y)

    def judged():
        verdict = oracle.judge(name, inputs, answer)
        assert verdict, str(verdict)
        return "passes"

    return judged
