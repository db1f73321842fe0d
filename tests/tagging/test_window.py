from store.records import Context
from tagging.window import Window, cut_window


def test_a_window_counts_words_and_reaches_into_the_neighbouring_sentences():
    context = Context("", "bat", "A bat's wing , torn .", 2, 5, before="It was very late.", after="We went home.")
    assert cut_window(context, 3) == Window("very late. A ", "bat", "'s wing , torn")
    assert cut_window(context, 4).right == "'s wing , torn . We"


def test_a_window_ends_with_the_text():
    assert cut_window(Context("", "bat", "bat", 0, 3)) == Window("", "bat", "")
