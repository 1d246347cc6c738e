import sys

from eventlight.cli import main

sys.exit(main())
