"""What every other package uses: errors, numbers, files and the compiler."""
