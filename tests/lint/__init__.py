"""The program behind `./dev lint`."""
