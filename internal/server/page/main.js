import { connect } from "./transport.js";

const { request } = await connect();
document.getElementById("state")?.append(JSON.stringify(await request("state"), null, 2));
