def interact(n: int, secret: int, out) -> None:
    print(n)
    for _ in range(30):
        if not out.take("?"):
            break
        print("yes" if secret <= out.int(1, n) else "no")
    assert out.take("!"), "expected ! after at most 30 questions"
    assert out.int() == secret, f"the number is {secret}"
