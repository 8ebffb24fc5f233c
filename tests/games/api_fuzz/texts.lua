-- The language file and data asset of the fuzzer.
return { hello = "Hello, {name}", count = { one = "{count} thing", other = "{count} things" } }
