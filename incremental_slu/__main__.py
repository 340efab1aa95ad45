from incremental_slu.cli.main import main

main()
