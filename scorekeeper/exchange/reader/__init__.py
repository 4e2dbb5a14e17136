"""Reads a score book.

    files, notes      bytes or pasted text  ─►  grids of text
    blocks            a grid                ─►  blocks with one header each
    columns, search   a block               ─►  the layout that `score` likes best
    reading           a block and a layout  ─►  games, by way of rows, lines, rounds and points
    totals            the whole book        ─►  which lone lines of numbers are games

`score_book` runs these steps. `figures` alone decides what is worked out of other numbers, and
`deck` what a game can give. No step changes what it is given.
"""
