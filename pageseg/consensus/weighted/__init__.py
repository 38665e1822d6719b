"""The `weighted` method: learn how reliable each person is from all their pages, then vote with that.

polls = [take_poll(page) for page in pages]  # a page maps each person's name to their blocks
crowd = learn(polls)
best = vote(polls[0], crowd).best
"""

from pageseg.consensus.weighted.crowd import Crowd, Person
from pageseg.consensus.weighted.crowd_learn import learn
from pageseg.consensus.weighted.page_vote import Result, Variant, vote
from pageseg.consensus.weighted.poll import Poll, take_poll

__all__ = ["Crowd", "Person", "Poll", "Result", "Variant", "learn", "take_poll", "vote"]
