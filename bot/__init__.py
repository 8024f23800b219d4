"""The program: command line, settings, wiring, HTTP server and worker loop."""
