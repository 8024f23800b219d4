"""What each release left in its stores, which every later release must open.

At a release, run `python -m tests.releases` and commit the folder that it writes. Never rewrite an earlier one.
"""
