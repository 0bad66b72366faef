# Called once for each case. `out` reads the solution's output, and `ans` the expected answer:
#     .int(low, high)    .ints(count, low, high)    .float(low, high)    .line()
#     .word("L", "R")    .yes() for YES or NO       .take(-1), which is true if that word is next
# A word that does not fit is WA, as are a failed assert and output that is left over.
# The other parameters are the description's values. Without a description, `inp` reads the input.
def check(NAMES, out, ans) -> None:
    raise NotImplementedError("the checker is not filled in yet")
