from pageseg.mining.main_text.first_guess import evidence_of, first_guess
from pageseg.mining.main_text.template import NO_TEMPLATE
from pageseg.mining.outline import outline_of_html
from tests.support.generated_sites import prose


def guessed(html):
    outline = outline_of_html(html)
    return [outline.chunks[n].text for n in first_guess(evidence_of(outline, NO_TEMPLATE))]


def test_teasers_of_one_paragraph_each_beside_a_story_are_dropped():
    teasers = "".join(f"<p><a href=/{n}>{prose((n, 'title'), 6)}</a><br>{prose((n, 'lead'), 25)}</p>" for n in range(6))
    page = f"<table><tr><td><h1>Rain at last</h1><p>{prose(1, 60)}<p>{prose(2, 60)}<td>{teasers}</table>"
    assert guessed(page) == ["Rain at last", prose(1, 60), prose(2, 60)]


def test_time_stamps_appeals_and_notices_around_a_story_are_dropped():
    page = f"""<h1>Rain</h1><p>3 May 2021 at 18:27<p>{prose(1)}<p>It began on 2 May 2021 at 10:00.<p>{prose(2)}
        <p>Follow our reporter <a href="/her">on Twitter</a>.<p>© 2021 The Daily."""
    assert guessed(page) == ["Rain", prose(1), "It began on 2 May 2021 at 10:00.", prose(2)]


def test_a_story_in_two_containers_is_whole_and_the_next_story_is_left_out():
    def body(seed, words):
        return f"<div class=article-body><p>{prose(seed, words)}</div>"

    rail = "".join(f'<div><a href="/{n}">{prose(n, 9)}</a></div>' for n in range(60))
    page = f"<title>Rain</title><h1>Rain</h1>{body('a', 20)}{rail}{body('b', 150)}<h1>Sun</h1>{body('c', 20)}"
    assert guessed(page) == ["Rain", prose("a", 20), prose("b", 150)]
