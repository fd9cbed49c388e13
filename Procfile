web: gunicorn "web.app:create_app()" --config python:service.gunicorn_settings --bind ${QUESTLOG_BIND:-0.0.0.0}:${PORT:-8000}
worker: questlog worker
