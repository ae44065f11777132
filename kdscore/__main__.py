from kdscore.cli import main

main()
