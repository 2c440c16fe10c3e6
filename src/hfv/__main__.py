from hfv.cli import main

main()
