from lrcore.cli import main

raise SystemExit(main())
