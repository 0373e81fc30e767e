"""Statements of intent: what a figure may declare, and on which strike ranks it would happen.

An intent is all that a figure declares for a round. Its deed is the main action, and its guards are the parries and
dodges that go with that. The deed is scheduled as tasks, each on a rank.
"""
