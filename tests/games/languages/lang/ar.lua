return {
  hello = "{name}، مرحبا",
  coins = { zero = "zero", one = "one", two = "two", few = "few", many = "many", other = "other" },
}
