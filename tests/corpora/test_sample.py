"""The bundled sample has the statistics of real abstracts."""

import textabs_ref as ta

SAMPLE = ta.load_corpus("sample")


def test_it_has_titled_abstracts_of_a_real_length():
    titles, abstracts = zip(*(text.split("\n") for text in SAMPLE.texts), strict=True)
    assert len(set(titles)) == len(set(abstracts)) >= 600
    assert all(120 <= len(abstract.split()) <= 180 for abstract in abstracts)


def test_papers_repeat_their_terms_and_fields_share_them():
    terms = [column.values for column in ta.BagOfWords().fit_transform(SAMPLE.texts).T]
    tokens = sum(map(sum, terms))
    assert tokens / sum(map(len, terms)) >= 1.35
    assert sum(sum(counts) for counts in terms if len(counts) >= 10) / tokens >= 0.7
