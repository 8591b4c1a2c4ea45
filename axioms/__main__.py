from axioms.cli import main

raise SystemExit(main())
