# Mistaken: a value can pair with itself.
x: int = int(input().split()[1])
position: dict[int, int] = {}
for index, value in enumerate(map(int, input().split()), 1):
    position[value] = index
    if x - value in position:
        print(position[x - value], index)
        break
else:
    print("IMPOSSIBLE")
