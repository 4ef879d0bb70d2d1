version: "2"
run:
  relative-path-mode: gomod
linters:
  default: standard
  enable: [bodyclose, errorlint, exhaustive, gocritic, misspell, revive, unconvert, unparam]
  settings:
    exhaustive:
      explicit-exhaustive: true # only where a comment asks for it
      ignore-constants: noFault
  exclusions:
    presets: [std-error-handling] # unchecked errors of Close, Remove and printing
