"""The program behind `./dev bench`: Tenon beside DuckDB and Polars, file to file."""
