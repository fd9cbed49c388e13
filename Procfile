release: questlog migrate
web: gunicorn "web.app:create_app()" --worker-class gevent --bind ${QUESTLOG_BIND:-0.0.0.0}:${PORT:-8000}
worker: questlog worker
