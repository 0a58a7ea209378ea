"""Where the stand-alone program starts. Its worker processes start here too."""

from multiprocessing import freeze_support

from game.cli import main

freeze_support()
raise SystemExit(main())
