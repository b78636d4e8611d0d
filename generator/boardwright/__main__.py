"""`python -m boardwright`."""

from boardwright.cli import program

if __name__ == "__main__":
    program()
