<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workflow PUBLIC "-//OpenSymphony Group//DTD OSWorkflow 2.8//EN" "http://www.opensymphony.com/osworkflow/workflow_2_8.dtd">
<workflow>
  <meta name="description">公文流转：核稿后由法规处和财务处会签，再由领导签发。核稿人和领导可以退回；核稿之前，拟稿人可以取回。</meta>
  <initial-actions>
    <action id="1" name="新建公文">
      <pre-functions>
        <function type="beanshell">
          <arg name="script">propertySet.setString("drafter", context.getCaller());</arg>
        </function>
      </pre-functions>
      <results>
        <unconditional-result old-status="Finished" status="Underway" step="1" owner="${context.caller}"/>
      </results>
    </action>
  </initial-actions>
  <steps>
    <step id="1" name="拟稿">
      <actions>
        <action id="11" name="送核稿">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" status="Queued" step="2" owner="办公室"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="2" name="核稿">
      <actions>
        <action id="21" name="送会签">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" split="100"/>
          </results>
        </action>
        <action id="22" name="退回">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="已退回" status="已退回" step="1" owner="${drafter}"/>
          </results>
        </action>
        <action id="23" name="取回">
          <restrict-to>
            <conditions type="AND">
              <condition type="beanshell">
                <arg name="script">context.getCaller().equals(propertySet.getString("drafter"))</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="已取回" status="已取回" step="1" owner="${drafter}"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="3" name="法规处会签">
      <actions>
        <action id="31" name="签署意见">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" join="200"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="4" name="财务处会签">
      <actions>
        <action id="41" name="签署意见">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" join="200"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="5" name="领导签发">
      <actions>
        <action id="51" name="签发">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="Finished" status="Finished" step="6"/>
          </results>
        </action>
        <action id="52" name="退回">
          <restrict-to>
            <conditions type="AND">
              <condition type="class">
                <arg name="class.name">com.opensymphony.workflow.util.AllowOwnerOnlyCondition</arg>
                <arg name="stepId">-1</arg>
              </condition>
            </conditions>
          </restrict-to>
          <results>
            <unconditional-result old-status="已退回" status="已退回" step="1" owner="${drafter}"/>
          </results>
        </action>
      </actions>
    </step>
    <step id="6" name="已发文"/>
  </steps>
  <splits>
    <split id="100">
      <unconditional-result old-status="Finished" status="Queued" step="3" owner="法规处"/>
      <unconditional-result old-status="Finished" status="Queued" step="4" owner="财务处"/>
    </split>
  </splits>
  <joins>
    <join id="200">
      <conditions type="AND">
        <condition type="beanshell">
          <arg name="script">"Finished".equals(jn.getStep(3).getStatus()) &amp;&amp; "Finished".equals(jn.getStep(4).getStatus())</arg>
        </condition>
      </conditions>
      <unconditional-result old-status="Finished" status="Queued" step="5" owner="局长"/>
    </join>
  </joins>
</workflow>
