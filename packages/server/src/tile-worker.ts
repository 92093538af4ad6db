/** The entry point of a thread that helps large worlds with their tiles. */
import { workerData } from 'node:worker_threads';
import { help, type HelperData } from './tile-threads/help';

help(workerData as HelperData);
