// An assembly file in the package lets api.go leave out function bodies.
