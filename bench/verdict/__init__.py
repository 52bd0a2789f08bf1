"""How often each check passes a harmful port, or fails a harmless one."""
