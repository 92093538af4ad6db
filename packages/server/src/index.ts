export { connect } from './api/player';
export { startServer } from './api/server';
export { createWorld, importWorld } from './api/world';
