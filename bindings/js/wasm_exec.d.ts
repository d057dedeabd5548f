// Go's loader, which is copied here as the package is packed. It sets the global Go.
export {};
