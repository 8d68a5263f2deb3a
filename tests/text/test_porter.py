import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.data import needs
from textabs_ref import stem
from textabs_ref.corpora.storage import data_folder
from textabs_ref.literal import porter


def step_2(word):
    return porter.replace_suffix(word, porter.STEP_2["revised"], 0)


def step_3(word):
    return porter.replace_suffix(word, porter.STEP_3, 0)


# For each step, examples from Porter's paper, as word:result; a word alone is left as it is.
EXAMPLES = {
    porter.step_1a: "caresses:caress ponies:poni ties:ti caress cats:cat",
    porter.step_1b: """feed agreed:agree plastered:plaster bled motoring:motor sing
        conflated:conflate troubled:trouble sized:size hopping:hop tanned:tan falling:fall
        hissing:hiss fizzed:fizz failing:fail filing:file""",
    porter.step_1c: "happy:happi sky",
    step_2: """relational:relate conditional:condition rational valenci:valence
        hesitanci:hesitance digitizer:digitize conformabli:conformable radicalli:radical
        differentli:different vileli:vile analogousli:analogous vietnamization:vietnamize
        predication:predicate operator:operate feudalism:feudal decisiveness:decisive
        hopefulness:hopeful callousness:callous formaliti:formal sensitiviti:sensitive
        sensibiliti:sensible""",
    step_3: """triplicate:triplic formative:form formalize:formal electriciti:electric
        electrical:electric hopeful:hope goodness:good""",
    porter.step_4: """revival:reviv allowance:allow inference:infer airliner:airlin
        gyroscopic:gyroscop adjustable:adjust defensible:defens irritant:irrit replacement:replac
        adjustment:adjust dependent:depend adoption:adopt homologou:homolog communism:commun
        activate:activ angulariti:angular homologous:homolog effective:effect bowdlerize:bowdler""",
    porter.step_5a: "probate:probat rate cease:ceas",
    porter.step_5b: "controll:control roll",
}


@pytest.mark.parametrize("step", EXAMPLES)
def test_each_step_on_the_papers_examples(step):
    pairs = [example.split(":") for example in EXAMPLES[step].split()]
    assert [step(pair[0]) for pair in pairs] == [pair[-1] for pair in pairs]


@pytest.mark.parametrize(("variant", "size"), [("revised", 23_531), ("1980", 42_603)])
def test_every_word_of_porters_lists(variant, size):
    needs("porter")
    folder = data_folder() / "porter" / variant
    words, stems = ((folder / f).read_text("utf-8").splitlines() for f in ("voc.txt", "output.txt"))
    assert len(words) == len(stems) == size
    assert [(word, s) for word, s in zip(words, stems) if stem(word, variant) != s] == []


@pytest.mark.parametrize("variant", ["revised", "1980"])
def test_words_that_are_nearly_all_suffix(variant):
    words = ["eing", "ied", "aing", "ion", ""]
    assert [stem(word, variant) for word in words] == ["e", "i", "a", "ion", ""]


def test_the_three_ways_in_which_the_variants_differ():
    words = ["possibly", "analogy", "is"]
    assert [stem(word) for word in words] == ["possibl", "analog", "is"]
    assert [stem(word, "1980") for word in words] == ["possibli", "analogi", "i"]
    assert stem("probably") == stem("probably", "1980") == "probabl"


@given(st.text("aeiysldgnté", max_size=9) | st.text(), st.sampled_from(["revised", "1980"]))
def test_any_string_has_a_stem_that_is_no_longer(word, variant):
    assert len(stem(word, variant)) <= len(word)


EDGES = """ays:ai bed seeing:see agreeing:agre bowed:bow boxed:box toyed:toi yed yoked:yoke
    spying:spy buzzed:buzz added:ad sided:side visited:visit opinion revision:revis disabled:disabl
    unenabled:unen organized:organ activated:activ agreement emotion:emot ness ore:or the freed
    speed seed indeed:inde eyed:ei ay sly say:sai ally:alli all fulfill:fulfil gas:ga
    exceed:exce treed cheed ageed:age"""


@given(st.text("abey", max_size=8))
def test_a_consonant_is_no_vowel_and_no_y_after_a_consonant(word):
    def is_consonant(i):
        return word[i] not in "aeiou" and not (word[i] == "y" and i and is_consonant(i - 1))

    assert porter.form(word) == "".join("vc"[is_consonant(i)] for i in range(len(word)))


def test_words_at_the_edges_of_the_conditions():
    pairs = [example.split(":") for example in EDGES.split()]
    assert [stem(pair[0]) for pair in pairs] == [pair[-1] for pair in pairs]
