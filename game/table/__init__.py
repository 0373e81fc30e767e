"""One battle and its seats. This is the only place where the truth is filtered into what each seat may know."""
