"""Runners for stems, counts and ltc weights. A peer is imported only in its own process."""

import textabs_ref as ta

from .inputs import sparse


def our_porter(words):
    return lambda: [ta.stem(word) for word in words]


def gensim_porter(words):
    from gensim.parsing.porter import PorterStemmer

    stemmer = PorterStemmer()
    return lambda: [stemmer.stem(word) for word in words]


def nltk_porter(words):
    from nltk.stem import PorterStemmer

    stemmer = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
    return lambda: [stemmer.stem(word) for word in words]


def our_counts(data):
    return lambda: len(ta.BagOfWords().fit_transform(data.X))


def gensim_stems(data):
    from gensim.parsing.preprocessing import preprocess_string

    return lambda: len([preprocess_string(text) for text in data.X])


def our_ltc(data):
    return lambda: ta.Ltc().fit_transform(data.X)


def sklearn_ltc(data):
    from sklearn.feature_extraction.text import TfidfTransformer

    X = sparse(data.X)

    def run():
        model = TfidfTransformer(sublinear_tf=True, smooth_idf=False).fit(X)
        model.idf_ -= 1  # scikit-learn's idf is 1 + ln(N / df)
        return model.transform(X)

    return run
