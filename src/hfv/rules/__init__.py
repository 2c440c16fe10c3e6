"""The rules, a folder a chapter.

A rule is a plain function that changes a unit, asks the umpire for each die and reports what
happened. It knows no positions: whoever calls it supplies the range, the facing or the contact.
"""
