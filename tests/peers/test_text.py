"""Porter against NLTK; counts and ltc against scikit-learn."""

from itertools import product

import numpy as np
import pytest
from nltk.stem.porter import PorterStemmer
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

import textabs_ref as ta
from tests.data import needs
from tests.peers.problems import assert_close, counts, csr

NLTK = {
    "1980": PorterStemmer(PorterStemmer.ORIGINAL_ALGORITHM),
    "revised": PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS),
}
SUFFIXES = """s ss sses ies eed ed ing at bl iz y ational tional enci anci izer abli bli alli entli
eli ousli ization ation ator alism iveness fulness ousness aliti iviti biliti logi icate ative alize
iciti ical ful ness al ance ence er ic able ible ant ement ment ent sion tion ion ou ism ate iti ous
ive ize e ll"""


def disagreements(words, variant):
    stems = ((word, ta.stem(word, variant), NLTK[variant].stem(word)) for word in words)
    return [(word, ours, theirs) for word, ours, theirs in stems if ours != theirs]


@pytest.mark.parametrize("variant", NLTK)
def test_porter_on_every_pair_of_suffixes(variant):
    roots = ["", "a", "tr", "by", "hop", "fizz", "sayy", "bow", "relat", "control"]
    suffixes = ["", *SUFFIXES.split()]
    assert disagreements(map("".join, product(roots, suffixes, suffixes)), variant) == []


@pytest.mark.parametrize("variant", NLTK)
def test_porter_on_every_short_string(variant):
    """These letters make vowels, the two-faced y, doubled ends and all of step 1's suffixes."""
    strings = ("".join(s) for n in range(5) for s in product("aeiysdlngw", repeat=n))
    assert disagreements(strings, variant) == []


@pytest.mark.parametrize("name", ["citeseer", "reuters"])
def test_porter_on_real_vocabulary(name):
    needs(name)
    words = {word for text in ta.load_corpus(name).texts for word in ta.tokenize(text)}
    assert len(words) > 10_000
    assert [disagreements(words, variant) for variant in NLTK] == [[], []]


def plain_texts():
    """The sample without apostrophes, which the two tokenizers treat differently on purpose."""
    return [text.replace("'", " ").replace("’", " ") for text in ta.load_corpus("sample").texts]


@pytest.mark.parametrize("min_df", [1, 3])
@pytest.mark.parametrize("stem", [False, "1980", "revised"])
def test_bag_of_words(stem, min_df):
    train, test = plain_texts()[::2], plain_texts()[1::2]
    split = CountVectorizer(token_pattern=r"[^\W\d_]+").build_analyzer()

    def terms(text):
        words = [word for word in split(text) if word not in ta.STOP_WORDS]
        return filter(None, map(NLTK[stem].stem, words)) if stem else words

    theirs = CountVectorizer(analyzer=terms, min_df=min_df).fit(train)
    ours = ta.BagOfWords(min_df=min_df, stem=stem).fit(train)
    assert ours.get_feature_names_out() == list(theirs.get_feature_names_out())
    assert_close(ours.transform(test), theirs.transform(test).toarray())


def test_ltc_is_sublinear_tfidf_without_the_added_one():
    X = csr(counts("sample", 2)[0])
    seen = X[:150].sum(axis=0) > 0  # scikit-learn's idf of an unseen term is infinite
    train, test = X[:150][:, seen], X[150:][:, seen]
    theirs = TfidfTransformer(sublinear_tf=True, smooth_idf=False).fit(train)
    theirs.idf_ = theirs.idf_ - 1
    ours = ta.Ltc().fit(train)
    assert_close(ours.idf_, theirs.idf_, 2e-15)
    assert_close(ours.transform(test), theirs.transform(test).toarray(), 1e-15)


def test_unit_length():
    X = np.random.default_rng(0).normal(size=(20, 7))
    X[3] = 0
    assert_close(ta.UnitLength().fit_transform(X), normalize(X), 1e-15)
