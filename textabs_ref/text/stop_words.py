"""The default stop list: English function words, by part of speech.

It has no word that could name a subject, so "system", "interest" and "number" all count.
"""

_DETERMINERS = """
    a an the this that these those each every either neither some any no all both few fewer
    many much more most less least several such other others another own same enough
"""
_PRONOUNS = """
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    one who whom whose which what whoever whichever whatever
    anybody anyone anything everybody everyone everything nobody none nothing
    somebody someone something
"""
_PREPOSITIONS = """
    about above across after against along among amongst around as at before behind below beneath
    beside besides between beyond by despite down during except for from in inside into near of
    off on onto out outside over per since through throughout till to toward towards under
    unlike until up upon via with within without
"""
_CONJUNCTIONS = """
    and or nor but so yet if unless because although though while whereas whether than
    when whenever where wherever whereby wherein why how
"""
_AUXILIARIES = """
    am is are was were be been being have has had having do does did doing done
    can cannot could may might must shall should will would ought
"""
_ADVERBS = """
    not also again almost already always else even ever further furthermore hence here however
    indeed instead just moreover never nevertheless now often once only otherwise perhaps quite
    rather sometimes still then there thereby therefore thus together too very
"""
_CONTRACTIONS = """
    aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't shouldn't
    wasn't weren't won't wouldn't i'm i've i'd i'll we're we've we'd we'll you're you've you'd
    you'll he's he'd he'll she's she'd she'll it's it'll they're they've they'd they'll
    that's there's here's what's who's let's
"""
_FRAGMENTS = "e g s etc et al"  # what the tokenizer leaves of "e.g.", "1990s" and the like

STOP_WORDS = frozenset(
    (
        _DETERMINERS
        + _PRONOUNS
        + _PREPOSITIONS
        + _CONJUNCTIONS
        + _AUXILIARIES
        + _ADVERBS
        + _CONTRACTIONS
        + _FRAGMENTS
    ).split()
)
