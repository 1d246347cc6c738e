"""The linker, which tells whether events in different documents are one."""
