from lakegame.cli.main import main

main()
