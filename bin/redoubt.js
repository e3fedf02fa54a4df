#!/usr/bin/env node
import '../server/dist/main/redoubt.js';
