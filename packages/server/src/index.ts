export { connect } from './api/player';
export { startServer } from './api/server';
export { createWorld } from './api/world';
