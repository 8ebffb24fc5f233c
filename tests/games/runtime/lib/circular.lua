return require("lib.circular")
