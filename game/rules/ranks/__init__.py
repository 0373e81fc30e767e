"""Strike-rank combat: the `ranks` and `modern` rulesets, which are one engine with two editions."""
