"""The application. Its modules are internal: docs/architecture.md lists the public surface."""
