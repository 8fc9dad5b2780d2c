/** A Foundry window around an element of ours. */
export class Frame extends foundry.applications.api.ApplicationV2 {
  /**
   * @param {string} name its title is `ROUNDCALLER.<name>.Title`
   * @param {number} width
   * @param {() => HTMLElement} draw
   * @param {() => unknown} [closed]
   */
  constructor(name, width, draw, closed) {
    super({
      id: `roundcaller-${name.toLowerCase()}`,
      classes: ["roundcaller-window"],
      window: { title: `ROUNDCALLER.${name}.Title`, resizable: true },
      position: { width },
    });
    this.draw = draw;
    this.closed = closed;
  }

  /** @override */
  async _renderHTML() {
    return this.draw();
  }

  /**
   * @override
   * @param {HTMLElement} drawn
   * @param {HTMLElement} content
   */
  _replaceHTML(drawn, content) {
    if (drawn.parentElement !== content) content.replaceChildren(drawn);
  }

  /**
   * @override
   * @param {never} options
   */
  _onClose(options) {
    super._onClose(options);
    this.closed?.();
  }
}
