# Plays the judge for one case. What it prints goes to the solution, and `out` reads the replies:
#     .int(low, high)    .ints(count, low, high)    .float(low, high)    .line()
#     .word("?", "!")    .yes() for YES or NO       .take("!"), which is true if that word is next
# A word that does not fit is WA, as are a failed assert and output that is left over.
# The other parameters are the description's values. Without a description, `inp` reads the case.
def interact(NAMES, out) -> None:
    raise NotImplementedError("the interactor is not filled in yet")
