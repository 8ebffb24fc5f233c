return {
  coins = {
    one = "{count} монета",
    few = "{count} монеты",
    many = "{count} монет",
    other = "{count} монеты",
  },
}
