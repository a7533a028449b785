from golfcheck.commands.cli import main

main()
